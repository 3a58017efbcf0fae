// What the simulator offers to the stand-in for HIP's runtime. The stand-in is compiled on the
// user's machine, against that ROCm's headers, so only plain types pass between the two.
#ifndef HIPSHIFT_SIMULATOR_H
#define HIPSHIFT_SIMULATOR_H

#include <cstddef>
#include <cstdint>

namespace hipshift {

// `code` is always what a unit has in place of its GPU code. Any thread may call any of these.
class Simulator {
public:
  struct Limits {
    size_t staticSharedBytes;
    unsigned maxThreads;
  };
  struct Range {
    char *start;
    size_t size;
    int kind;
  };

  virtual const char *gpu() = 0;
  virtual unsigned lanes() = 0;
  // Ends the program. `what` is a call's name, say.
  virtual void stopAtUnsimulated(const char *what) = 0;

  // Gives the unit's code for a real GPU, if it has any, or else `code`.
  virtual const void *addUnit(const void *code) = 0;
  virtual void removeUnit(const void *code) = 0;
  // Gives the memory of a managed variable.
  virtual void *addManagedVariable(const void *code, const char *name, size_t size) = 0;
  virtual Range variable(const void *code, const char *name) = 0;
  // It is false if the unit has no such kernel.
  virtual bool describe(const void *code, const char *kernel, Limits &limits) = 0;
  virtual void launch(const void *code, const char *kernel, const uint32_t *grid,
                      const uint32_t *block, void **arguments, size_t sharedBytes,
                      bool isCooperative) = 0;

  virtual void *allocate(size_t size, int kind) = 0;
  virtual void adopt(Range range) = 0;
  virtual bool release(const void *start) = 0;
  // Its start is null if no allocation holds the address.
  virtual Range find(const void *address) = 0;

protected:
  ~Simulator() = default;
};

} // namespace hipshift

extern "C" hipshift::Simulator *hipshift_simulator();

#endif
