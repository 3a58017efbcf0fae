// Every form of NVTX message reaches ROCTX, and every range ends once.
// finding: behaves-differently
#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvtx3.hpp>

#include <string>
#include <utility>

struct Physics {
  static constexpr const char *name = "physics";
};
struct Step {
  static constexpr const char *message = "step";
};

void inC() {
  nvtxEventAttributes_t event = {};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.colorType = NVTX_COLOR_ARGB;
  event.color = 0xff00ff00;
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = "ascii";
  nvtxRangePushEx(&event);
  nvtxMarkW(L"wide \u00e9");
  nvtxRangePop();

  nvtxDomainHandle_t domain = nvtxDomainCreateA("io");
  char text[] = "registered";
  event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
  event.message.registered = nvtxDomainRegisterStringA(domain, text);
  text[0] = '!';
  const nvtxRangeId_t range = nvtxDomainRangeStartEx(domain, &event);
  nvtxNameOsThreadA(1, "main");
  nvtxDomainRangeEnd(domain, range);
  nvtxDomainDestroy(domain);
}

void inCpp() {
  NVTX3_FUNC_RANGE();
  const std::string name = "coloured";
  const nvtx3::scoped_range coloured{nvtx3::rgb{1, 2, 3}, name, nvtx3::payload{4}};
  const nvtx3::scoped_range_in<Physics> step{nvtx3::registered_string_in<Physics>::get<Step>()};
  nvtx3::mark("mark", nvtx3::category{1});
  nvtx3::unique_range first{"moved"};
  const nvtx3::unique_range second = std::move(first);
}

int main() {
  inC();
  inCpp();
}
