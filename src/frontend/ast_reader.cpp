#include "frontend/ast_reader.h"

#include "frontend/parser.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Preprocessor.h>

namespace hipshift {
namespace {

Answer answerOf(bool isYes) { return isYes ? Answer::Yes : Answer::No; }

/// All that the prelude declares is CUDA's or the system's.
bool isProjects(const clang::Decl &decl) { return !decl.getCanonicalDecl()->isFromASTFile(); }

/// Whether the member belongs to the prelude's struct of this name, or of this typedef.
bool isMemberOf(const clang::ValueDecl &member, StringRef owner) {
  const auto *parent = dyn_cast<clang::RecordDecl>(member.getDeclContext());
  while (parent && parent->isAnonymousStructOrUnion())
    parent = dyn_cast<clang::RecordDecl>(parent->getDeclContext());
  if (!parent || !parent->isFromASTFile())
    return false;
  clang::ASTContext &ast = member.getASTContext();
  return llvm::any_of(ast.getTranslationUnitDecl()->lookup(&ast.Idents.get(owner)),
                      [&](clang::NamedDecl *named) {
                        const auto *alias = dyn_cast<clang::TypedefNameDecl>(named);
                        return clang::declaresSameEntity(
                            alias ? alias->getUnderlyingType()->getAsRecordDecl() : named, parent);
                      });
}

/// The prelude annotates the vector types and the execution spaces.
bool hasAnnotation(const clang::Decl &decl, StringRef text) {
  return llvm::any_of(
      decl.specific_attrs<clang::AnnotateAttr>(),
      [&](const clang::AnnotateAttr *mark) { return mark->getAnnotation() == text; });
}

Reading readBraces(clang::QualType type) {
  const clang::RecordDecl *record = type->getAsRecordDecl();
  if (record && hasAnnotation(*record, "vector"))
    return {Answer::Yes, record->getName().str()};
  return {Answer::No, ""};
}

/// Clang puts `int` in place of a type that it does not know.
bool hasUnknownParameter(const clang::FunctionDecl &function) {
  return llvm::any_of(function.parameters(),
                      [](const clang::ParmVarDecl *each) { return each->isInvalidDecl(); });
}

/// Compares types, since Clang takes declarations that disagree on `__global__` for two functions.
Reading readRedeclarations(const clang::FunctionDecl &function) {
  if (hasUnknownParameter(function))
    return {};
  const clang::ASTContext &ast = function.getASTContext();
  std::string keywords;
  for (const clang::NamedDecl *named :
       function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName())) {
    const clang::FunctionDecl *other = named->getAsFunction();
    // A template and a plain function are two, even with the same parameters.
    if (!other || hasUnknownParameter(*other) ||
        !other->getDescribedFunctionTemplate() != !function.getDescribedFunctionTemplate() ||
        !ast.hasSameFunctionTypeIgnoringExceptionSpec(other->getType(), function.getType()))
      continue;
    for (const clang::FunctionDecl *declaration : other->redecls())
      for (const StringRef keyword : {"__host__", "__device__", "__global__"})
        if (hasAnnotation(*declaration, keyword))
          keywords += keyword.str() + " ";
  }
  return {answerOf(!keywords.empty()), keywords};
}

/// The questions of a job, found by the place where their tokens are spelled.
class Questions {
public:
  Questions(const ParseJob &job, ParseResult &result, clang::CompilerInstance &compiler)
      : sources(compiler.getSourceManager()) {
    Readings *readings = result.data();
    for (const AskedFile &file : job.files) {
      const clang::OptionalFileEntryRef entry =
          compiler.getFileManager().getOptionalFileRef(file.path);
      for (const Question &question : file.questions) {
        if (entry)
          byFile[&entry->getFileEntry()].emplace(question.offset, Open{&question, readings});
        needsEveryUse |= question.needsEveryUnit;
        ++readings;
      }
    }
  }

  /// Adds what `read` gives to each question of this kind at the place. A token of a macro or a
  /// template comes here once for each expansion or instance.
  void answer(QuestionKind kind, clang::SourceLocation place,
              llvm::function_ref<Reading(const Question &)> read) {
    if (place.isInvalid())
      return;
    const auto [file, offset] = sources.getDecomposedSpellingLoc(place);
    const auto asked = byFile.find(sources.getFileEntryForID(file));
    if (asked == byFile.end())
      return;
    for (const auto &[_, open] : llvm::make_range(asked->second.equal_range(offset)))
      if (open.question->kind == kind)
        open.readings->insert(read(*open.question));
  }

  /// Whether the body of the function that is named at this place could bear on an answer.
  bool needsBody(clang::SourceLocation name) const {
    const auto [file, offset] = sources.getDecomposedExpansionLoc(name);
    const auto asked = byFile.find(sources.getFileEntryForID(file));
    return needsEveryUse || (asked != byFile.end() && asked->second.rbegin()->first >= offset);
  }

private:
  struct Open {
    const Question *question;
    Readings *readings;
  };

  const clang::SourceManager &sources;
  llvm::DenseMap<const clang::FileEntry *, std::multimap<uint32_t, Open>> byFile;
  bool needsEveryUse = false;
};

class Reader : public clang::RecursiveASTVisitor<Reader> {
public:
  explicit Reader(Questions &questions) : questions(questions) {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the visitor's way to opt in.
  bool shouldVisitTemplateInstantiations() const { return true; }

  bool VisitMemberExpr(const clang::MemberExpr *access) {
    const clang::ValueDecl &member = *access->getMemberDecl();
    for (const clang::SourceLocation place : {access->getMemberLoc(), access->getOperatorLoc()})
      questions.answer(QuestionKind::MemberOfStruct, place, [&](const Question &question) {
        return Reading{answerOf(isMemberOf(member, question.subject)), member.getNameAsString()};
      });
    readName(access->getMemberLoc(), member);
    return true;
  }

  bool VisitDeclRefExpr(const clang::DeclRefExpr *name) {
    readName(name->getLocation(), *name->getDecl());
    return true;
  }

  bool VisitInitListExpr(const clang::InitListExpr *list) {
    const clang::InitListExpr *typed = list->getSemanticForm() ? list->getSemanticForm() : list;
    readBracesAt(list->getLBraceLoc(), typed->getType());
    return true;
  }

  bool VisitCXXConstructExpr(const clang::CXXConstructExpr *construction) {
    if (construction->isListInitialization())
      readBracesAt(construction->getParenOrBraceRange().getBegin(), construction->getType());
    return true;
  }

  bool VisitVarDecl(const clang::VarDecl *variable) {
    const clang::QualType type = variable->getType();
    if (!variable->isInvalidDecl())
      readName(variable->getLocation(), *variable);
    if (!type->isVariableArrayType() && (type->isDependentType() || variable->isInvalidDecl()))
      return true;
    questions.answer(QuestionKind::RunTimeArray, variable->getLocation(), [&](const Question &) {
      const clang::ASTContext &ast = variable->getASTContext();
      const clang::QualType element = ast.getBaseElementType(type);
      const bool isPlain = !element->isDependentType() && element.isTrivialType(ast) &&
                           !element->isMemberPointerType();
      return Reading{answerOf(type->isVariablyModifiedType()), isPlain ? PlainElements.str() : ""};
    });
    return true;
  }

  bool VisitFunctionDecl(const clang::FunctionDecl *function) {
    if (!function->isTemplateInstantiation())
      questions.answer(QuestionKind::RedeclaredWithSpaces, function->getLocation(),
                       [&](const Question &) { return readRedeclarations(*function); });
    return true;
  }

private:
  void readName(clang::SourceLocation place, const clang::Decl &target) {
    questions.answer(QuestionKind::ProjectsName, place,
                     [&](const Question &) { return Reading{answerOf(isProjects(target)), ""}; });
  }

  /// Braces that Clang has not typed are `void`.
  void readBracesAt(clang::SourceLocation place, clang::QualType type) {
    if (!type.isNull() && !type->isVoidType() && !type->isDependentType())
      questions.answer(QuestionKind::VectorBraces, place,
                       [&](const Question &) { return readBraces(type); });
  }

  Questions &questions;
};

class Consumer : public clang::ASTConsumer {
public:
  explicit Consumer(Questions questions) : questions(std::move(questions)) {}

  bool shouldSkipFunctionBody(clang::Decl *function) override {
    return !questions.needsBody(function->getLocation());
  }

  void HandleTranslationUnit(clang::ASTContext &ast) override {
    Reader reader(questions);
    for (clang::Decl *decl : ast.getTranslationUnitDecl()->noload_decls())
      reader.TraverseDecl(decl);
  }

private:
  Questions questions;
};

struct AcceptMissingIncludes : clang::PPCallbacks {
  bool FileNotFound(StringRef /*name*/) override { return true; }
};

class AnswerAction : public clang::ASTFrontendAction {
public:
  AnswerAction(const ParseJob &job, ParseResult &result) : job(job), result(result) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        StringRef /*file*/) override {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<AcceptMissingIncludes>());
    return std::make_unique<Consumer>(Questions(job, result, compiler));
  }

private:
  const ParseJob &job;
  ParseResult &result;
};

/// Whether a question with no reading may lie in a branch that only the device's pass takes.
bool needsDevicePass(const ParseJob &job, ArrayRef<Readings> result) {
  for (const AskedFile &file : job.files) {
    const ArrayRef<Readings> own = result.take_front(file.questions.size());
    result = result.drop_front(own.size());
    if (llvm::any_of(own, [](const Readings &readings) { return readings.empty(); }) &&
        StringRef(file.text).contains("__CUDA_ARCH__"))
      return true;
  }
  return false;
}

} // namespace

ParseResult parseAndAnswer(const ParseJob &job, StringRef prelude) {
  ParseResult result(job.questionCount());
  std::vector<MemoryFile> files;
  files.reserve(job.files.size());
  for (const AskedFile &file : job.files)
    files.push_back({file.path, file.text});
  parse(std::make_unique<AnswerAction>(job, result), files, job.flags, prelude);
  if (needsDevicePass(job, result)) {
    std::vector<std::string> flags = job.flags;
    llvm::append_range(flags, job.deviceFlags);
    parse(std::make_unique<AnswerAction>(job, result), files, flags, prelude);
  }
  return result;
}

} // namespace hipshift
