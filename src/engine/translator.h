// Takes one file from its text, through the rules, to its translation.
#pragma once

#include "core/question.h"
#include "engine/project.h"

namespace hipshift {

extern const FindingKind EditConflict;

/// With no `answers`, what the rules would ask of the AST is added to `questions`.
Expected<Translation> translateFile(const Project &project, FileId id, const Answers *answers,
                                    std::vector<Question> &questions);

/// What other files need to know of a file's translation.
struct Survey {
  Levels levels;
  std::set<std::string> needs;
};

Survey surveyFile(const Project &project, FileId id);

} // namespace hipshift
