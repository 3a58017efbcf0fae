// Translates each source of a project, and asks Clang what the tokens could not tell.
#include "core/parallel.h"
#include "engine/ask_clang.h"
#include "engine/translator.h"

#include <mutex>

namespace hipshift {

const FindingKind ParseFailed{
    .id = "parse-failed",
    .severity = Severity::Warning,
    .summary = "Clang crashed or hung on a file, which was translated from its tokens alone",
    .advice = "What the tokens can't tell has a finding of its own.",
    .why = "Clang tells what the tokens can't, such as the type of an object. Without it, more "
           "places are reported, or are rewritten in a longer form that is right for any type.",
    .before = "#define M0 1 +\n"
              "#define M1 M0 M0 // and so on, until M60 is too long to expand\n"
              "#if M60 0\n"
              "#endif\n"
              "int f() { return properties().major; }",
    .after = "// Simplify the macros, or write the type where the tokens show it:\n"
             "int f() { const cudaDeviceProp &p = properties(); return p.major; }"};

void Project::translate(llvm::function_ref<void(FileId, Expected<Translation>)> done) const {
  std::mutex mutex;
  std::map<FileId, Inquiry> inquiries;
  const Answers none;
  parallelFor(options.jobs, inputs.size(), [&](size_t id) {
    if (!isSource(id))
      return;
    std::set<Question> questions;
    // With --plain, no edit depends on Clang's answers.
    const bool asks = options.parse != Parse::Never && !options.plain;
    Expected<Translation> translation = translateFile(*this, id, asks ? nullptr : &none, questions);
    if (!translation || questions.empty())
      return done(id, std::move(translation));
    const std::scoped_lock lock(mutex);
    inquiries[id].questions = std::move(questions);
  });

  askClang(*this, inquiries);

  const SmallVector<FileId> deferred(llvm::make_first_range(inquiries));
  parallelFor(options.jobs, deferred.size(), [&](size_t n) {
    const FileId id = deferred[n];
    const Inquiry &inquiry = inquiries.at(id);
    std::set<Question> unused;
    Expected<Translation> translation = translateFile(*this, id, &inquiry.answers, unused);
    if (translation && !inquiry.problem.empty())
      translation->findings.push_back(ParseFailed.about(inputs[id].shown, inquiry.problem));
    done(id, std::move(translation));
  });
}

} // namespace hipshift
