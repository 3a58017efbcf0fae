// Answers questions about a file from its AST.
#pragma once

#include "core/paths.h"
#include "core/question.h"

namespace hipshift {

struct ParseJob {
  std::string path; ///< Absolute.
  std::string text;
  std::vector<std::string> flags; ///< -I and -D
  std::vector<Question> questions;
};

struct ParseResult {
  std::vector<Answer> answers; ///< One for each question, in order.
  Probes probes;
};

/// Parses in this process, tolerating errors, with no system header: the file sees the tree and
/// `prelude`, which comes from precompile.
ParseResult parseAndAnswer(const ParseJob &job, StringRef prelude);

/// Fails if the text has an error.
Expected<std::string> precompile(StringRef text);

} // namespace hipshift
