#include "frontend/parser.h"

#include "core/paths.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/VirtualFileSystem.h>

#if LLVM_ADDRESS_SANITIZER_BUILD
/// Clang's archives have no sanitizer, so its allocators would mark memory here and not there.
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }
#endif

namespace hipshift {
namespace {

constexpr StringRef PreludeSource = "/hipshift-prelude/prelude.h";
constexpr StringRef PreludeImage = "/hipshift-prelude/prelude.pch";

class Answerer : public clang::ASTConsumer {
public:
  Answerer(ArrayRef<Question> questions, std::vector<Answer> &answers)
      : questions(questions), answers(answers), seen(questions.size()) {
    for (size_t n = 0; n < questions.size(); ++n)
      byOffset.emplace(questions[n].offset, n);
  }

  void HandleTranslationUnit(clang::ASTContext &ast) override {
    context = &ast;
    for (const clang::Decl *decl : ast.getTranslationUnitDecl()->noload_decls())
      visit(decl);
  }

private:
  void visit(const clang::Decl *decl) {
    if (const auto *generic = dyn_cast<clang::TemplateDecl>(decl)) {
      if (generic->getTemplatedDecl())
        visit(generic->getTemplatedDecl());
    } else if (const auto *function = dyn_cast<clang::FunctionDecl>(decl)) {
      if (const auto *constructor = dyn_cast<clang::CXXConstructorDecl>(function))
        for (const clang::CXXCtorInitializer *member : constructor->inits())
          visit(member->getInit());
      if (function->doesThisDeclarationHaveABody())
        visit(function->getBody());
    } else if (const auto *variable = dyn_cast<clang::VarDecl>(decl)) {
      visit(variable->getInit());
    } else if (const auto *scope = dyn_cast<clang::DeclContext>(decl)) {
      for (const clang::Decl *inner : scope->noload_decls())
        visit(inner);
    }
  }

  void visit(const clang::Stmt *root) {
    for (SmallVector<const clang::Stmt *> pending{root}; !pending.empty();) {
      const clang::Stmt *statement = pending.pop_back_val();
      if (!statement)
        continue;
      if (const auto *member = dyn_cast<clang::MemberExpr>(statement))
        record(member->getMemberLoc(), member->getMemberDecl());
      else if (const auto *name = dyn_cast<clang::DeclRefExpr>(statement))
        record(name->getLocation(), name->getDecl());
      else if (const auto *dependent = dyn_cast<clang::CXXDependentScopeMemberExpr>(statement))
        record(dependent->getMemberLoc(), nullptr);
      llvm::append_range(pending, statement->children());
    }
  }

  /// A token in a macro's body is met once for each expansion, and all must agree.
  void record(clang::SourceLocation place, const clang::ValueDecl *target) {
    const clang::SourceManager &sources = context->getSourceManager();
    const auto [file, offset] = sources.getDecomposedSpellingLoc(place);
    if (file != sources.getMainFileID())
      return;
    for (const auto &[_, n] : llvm::make_range(byOffset.equal_range(offset))) {
      const Answer answer = target ? judge(*target, questions[n].owner) : Answer::Unknown;
      answers[n] = !seen[n] || answers[n] == answer ? answer : Answer::Unknown;
      seen[n] = true;
    }
  }

  Answer judge(const clang::ValueDecl &target, StringRef owner) const {
    if (owner.empty())
      return target.getCanonicalDecl()->isFromASTFile() ? Answer::No : Answer::Yes;
    const auto *parent = dyn_cast<clang::RecordDecl>(target.getDeclContext());
    while (parent && parent->isAnonymousStructOrUnion())
      parent = dyn_cast<clang::RecordDecl>(parent->getDeclContext());
    if (!parent || !parent->isFromASTFile())
      return Answer::No;
    for (const clang::NamedDecl *named :
         context->getTranslationUnitDecl()->lookup(&context->Idents.get(owner))) {
      const auto *alias = dyn_cast<clang::TypedefNameDecl>(named);
      if (clang::declaresSameEntity(alias ? alias->getUnderlyingType()->getAsRecordDecl() : named,
                                    parent))
        return Answer::Yes;
    }
    return Answer::No;
  }

  ArrayRef<Question> questions;
  std::vector<Answer> &answers;
  std::vector<bool> seen;
  std::multimap<uint32_t, size_t> byOffset;
  clang::ASTContext *context = nullptr;
};

struct AcceptMissingIncludes : clang::PPCallbacks {
  bool FileNotFound(StringRef /*name*/) override { return true; }
};

class AnswerAction : public clang::ASTFrontendAction {
public:
  AnswerAction(ArrayRef<Question> questions, std::vector<Answer> &answers)
      : questions(questions), answers(answers) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        StringRef /*file*/) override {
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<AcceptMissingIncludes>());
    return std::make_unique<Answerer>(questions, answers);
  }

private:
  ArrayRef<Question> questions;
  std::vector<Answer> &answers;
};

/// The disk, with a note of what is looked for on it.
class WatchedDisk : public llvm::vfs::ProxyFileSystem {
public:
  explicit WatchedDisk(Probes &probes)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), probes(probes) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &path) override {
    note(path);
    return ProxyFileSystem::status(path);
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const Twine &path) override {
    note(path);
    return ProxyFileSystem::openFileForRead(path);
  }

private:
  void note(const Twine &spelled) {
    const std::string path = spelled.str();
    if (!isWithin(path, folderOf(PreludeSource)) && path.starts_with('/'))
      probes.try_emplace(path, llvm::sys::fs::exists(path));
  }

  Probes &probes;
};

/// Calls the front end directly: the driver would look for this machine's CUDA and headers. The
/// target is fixed so that answers are the same everywhere.
bool run(std::unique_ptr<clang::FrontendAction> action, ArrayRef<std::string> flags,
         ArrayRef<std::pair<StringRef, StringRef>> files, clang::DiagnosticConsumer *diagnostics,
         Probes &probes) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[path, text] : files)
    memory->addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(text, path));
  auto disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<WatchedDisk>(probes));
  disk->pushOverlay(memory);
  auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), disk);

  std::vector<std::string> command{"clang",
                                   "-cc1",
                                   "-triple",
                                   "x86_64-unknown-linux-gnu",
                                   "-xcuda",
                                   "-std=c++20",
                                   "-w",
                                   "-nostdsysteminc",
                                   "-nobuiltininc",
                                   "-fcxx-exceptions",
                                   "-fexceptions",
                                   "-fno-spell-checking",
                                   "-fno-caret-diagnostics"};
  llvm::append_range(command, flags);
  command.push_back(files.front().first.str());
  clang::tooling::ToolInvocation invocation(command, std::move(action), manager.get());
  invocation.setDiagnosticConsumer(diagnostics);
  return invocation.run();
}

} // namespace

ParseResult parseAndAnswer(const ParseJob &job, StringRef prelude) {
  ParseResult result{std::vector<Answer>(job.questions.size())};
  std::vector<std::string> flags{"-include-pch", PreludeImage.str(), "-fno-validate-pch"};
  llvm::append_range(flags, job.flags);
  clang::IgnoringDiagConsumer silence;
  run(std::make_unique<AnswerAction>(job.questions, result.answers), flags,
      {{job.path, job.text}, {PreludeImage, prelude}}, &silence, result.probes);
  return result;
}

Expected<std::string> precompile(StringRef text) {
  llvm::SmallString<128> output;
  if (const std::error_code error = llvm::sys::fs::createTemporaryFile("prelude", "pch", output))
    return llvm::errorCodeToError(error);
  const llvm::FileRemover remover(output);
  Probes unused;
  if (!run(std::make_unique<clang::GeneratePCHAction>(),
           {"-emit-pch", "-fno-pch-timestamp", "-fmodules-embed-all-files", "-o",
            output.str().str()},
           {{PreludeSource, text}}, nullptr, unused))
    return failure("the prelude does not compile");
  return readFile(output);
}

} // namespace hipshift
