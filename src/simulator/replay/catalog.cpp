#include "simulator/replay/catalog.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace hipshift::simulator {
namespace {

std::string replaceAll(std::string text, StringRef pattern, StringRef replacement) {
  for (const llvm::Regex regex(pattern); regex.match(text);)
    text = regex.sub(replacement, text);
  return text;
}

/// With relocatable code, a static name gets its unit's mark: nvcc's is `__nv_static_..._` in
/// front, and Clang's starts with a dot.
std::string unmarked(StringRef mangled) {
  if (mangled.starts_with("__nv_static_") && mangled.contains("_Z"))
    mangled = mangled.substr(mangled.find("_Z"));
  return mangled.split('.').first.str();
}

/// Takes out what the two compilers spell differently. `HIP_vector_type<unsigned int, 2u>` becomes
/// `uint2`.
std::string inCommonWords(std::string text) {
  text = replaceAll(
      text, R"(\(anonymous namespace\)::|_INTERNAL_[A-Za-z0-9_]*::|__nv_|hipshift::(v[0-9]+::)?)",
      "");
  text = replaceAll(text, "HIP_vector_type<unsigned ", "HIP_vector_type<u");
  text = replaceAll(text, "(HIP_vector_type<u?long) long", R"(\1long)");
  return replaceAll(text, "HIP_vector_type<([a-z]+), ([1-4])u>", R"(\1\2)");
}

/// For example "blas::axpy", for an instance of that template.
std::string templateName(StringRef mangled) {
  return StringRef(sourceName(mangled)).split('<').first.str();
}

/// The numbers among a template's arguments, such as the 256 of `reduce<float, 256>`. One such as
/// `(cub::BlockScanAlgorithm)2` is left out, since ROCm's libraries number theirs differently.
std::vector<std::string> numbersIn(std::string name) {
  name = replaceAll(name, R"(\((cub|hipcub|rocprim)::[^()]*\)[0-9]+)", "");
  SmallVector<StringRef> words;
  llvm::SplitString(name, words, "<>, ()");
  std::vector<std::string> numbers;
  for (const StringRef word : words)
    if (llvm::isDigit(word.ltrim('-').empty() ? ' ' : word.ltrim('-').front()) ||
        oneOf(word, {"true", "false"}))
      numbers.push_back(word.str());
  return numbers;
}

/// From 3, for the same signature, to 0, for another instance of the template. nvcc wraps a lambda
/// in types of its own, with numbers, so those can't be compared.
int likeness(StringRef recorded, StringRef ours) {
  if (inCommonWords(llvm::demangle(unmarked(recorded))) ==
      inCommonWords(llvm::demangle(unmarked(ours))))
    return 3;
  if (sourceName(recorded) == sourceName(ours))
    return 2;
  return recorded.contains("_wrapper_t") ||
         numbersIn(sourceName(recorded)) == numbersIn(sourceName(ours));
}

} // namespace

std::string sourceName(StringRef mangled) { return inCommonWords(shownName(unmarked(mangled))); }

Expected<Catalog> Catalog::read(StringRef folder) {
  std::set<std::string> paths;
  std::error_code unread;
  for (llvm::sys::fs::directory_iterator entry(folder, unread), end; !unread && entry != end;
       entry.increment(unread))
    paths.insert(entry->path());
  Catalog catalog;
  std::set<StringRef> seen;
  for (const std::string &path : paths) {
    auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      return failure(path + ": " + file.getError().message());
    StringRef rest = catalog.files.emplace_back(std::move(*file))->getBuffer();
    if (rest.empty() || !seen.insert(rest).second)
      continue;
    Code &code = catalog.codes.emplace_back();
    for (; !rest.empty(); rest = rest.drop_front(code.units.back().whole.size())) {
      const std::optional<Unit> unit = Unit::at(rest.begin());
      if (!unit || unit->whole.size() > rest.size())
        return failure(path + ": the program was stopped while it wrote this");
      code.units.push_back(*unit);
    }
    code.context = std::make_shared<llvm::LLVMContext>();
    if (Error error = readUnits(code.units, *code.context).moveInto(code.described))
      return error;
    for (const llvm::Function &function : *code.described)
      if (function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL &&
          !function.isDeclaration())
        catalog.byTemplateName[templateName(function.getName())].emplace_back(&code, &function);
  }
  return catalog;
}

std::vector<Candidate> Catalog::match(StringRef recorded) {
  std::vector<Candidate> best;
  int needed = 1;
  for (const auto &[code, kernel] : byTemplateName[templateName(recorded)]) {
    const int found = likeness(recorded, kernel->getName());
    if (found > needed)
      best.clear();
    if (found >= needed)
      best.push_back(
          {code, kernel->getName().str(), viewsOfParameters(*kernel), parametersOf(*kernel)});
    needed = std::max(needed, found);
  }
  return best;
}

void Catalog::startProcess() {
  for (Code &code : codes)
    code.program.reset();
}

bool isManaged(const Code &code, StringRef name) {
  return code.described->getNamedGlobal((name + Program::ManagedEnding).str()) != nullptr;
}

View viewOfVariable(const Code &code, StringRef name) {
  const std::string full = (name + (isManaged(code, name) ? Program::ManagedEnding : "")).str();
  const llvm::GlobalVariable *variable = code.described->getNamedGlobal(full);
  return variable ? viewOf(*variable) : View{name.str()};
}

} // namespace hipshift::simulator
