// Tells rules what code means. The tokens and the index answer what nothing in the tree contests,
// and Clang answers the rest. What neither can tell is Unknown, on which a rule reports a finding
// or makes a rewrite that is right either way.
//
// Clang runs between two passes of the rules: the first collects `questions`, and the second is
// given their answers.
#pragma once

#include "core/options.h"
#include "core/question.h"
#include "index/index.h"
#include "index/thread_values.h"
#include "semantics/macro_text.h"

namespace hipshift {

enum class TypeKind : uint8_t {
  Unknown,      ///< `auto`, or an alias that only Clang can follow.
  Arithmetic,   ///< A built-in type, or a standard name for one.
  Pointer,      ///< An alias of a pointer.
  Vector,       ///< `float4` and the like.
  Cuda,         ///< Any other type of CUDA's.
  Class,        ///< A class or an enum of the project's, with no base.
  DerivedClass, ///< One with a base.
  Parameter,    ///< A parameter of a template or a macro, or a member of one.
  Varying,      ///< The tree has aliases of this name for types of several kinds.
  Outside       ///< Nothing in the tree declares it.
};

/// A type, with its aliases and macros followed.
struct Type {
  TypeKind kind = TypeKind::Unknown;
  StringRef name;            ///< Empty if several types fit.
  unsigned members = 0;      ///< Of a vector; of the vector that a Varying type can be.
  bool hasArguments = false; ///< It is a template's instance.
};

/// `object.member` or `object->member`. The object is empty in the designator `{.member = 1}`.
struct MemberAccess {
  Span object;
  TokenId member = NoToken;
};

/// Braces that initialise a vector, or an array of vectors.
struct VectorBraces {
  std::string type;        ///< How code can name the type there; empty if it can't.
  unsigned members = 0;    ///< 0 where the type is a vector in only some instances or builds.
  unsigned dimensions = 0; ///< Of the array.
};

/// Serves one pass over one file, and remembers what it has worked out.
class Semantics {
public:
  /// `answers` is null in the first pass.
  Semantics(const Syntax &syntax, const Regions &regions, const Index &index,
            const Visibility &visible, const Table &table, const Options &options,
            const Answers *answers)
      : syntax(syntax), tokens(syntax.tokens), regions(regions), index(index), visible(visible),
        table(table), options(options), answers(answers), lookup(syntax),
        knownValues(syntax, lookup, [this](StringRef name) { return valueOfMacro(name); }),
        perThread(knownValues) {}

  /// What the first pass needs to know from Clang.
  std::set<Question> questions;

  /// Whether the file, or one that it sees, has this fact.
  bool sees(bool Facts::*fact);

  /// The traits of all the symbols of this name that the file sees.
  uint16_t traitsOf(StringRef name);

  /// What is known of the values of variables and macros.
  KnownValues &values() { return knownValues; }
  /// How values differ between the threads of a block.
  ThreadValues &threads() { return perThread; }

  // macros.cpp

  /// The definitions that a macro can have here, from the tree and from -D.
  ArrayRef<MacroText> macros(StringRef name);
  bool isMacro(StringRef name) { return !macros(name).empty(); }
  /// How many comma-separated values the tokens are once they are expanded, if that is certain.
  std::optional<unsigned> valueCount(Span value);
  /// Whether the tokens are a literal number, or a macro that always expands to one.
  bool isNumber(Span value);
  /// Whether a cast before the expression would apply to all of it, whatever its macros hold.
  bool bindsTightly(Span expression);
  /// Whether the tokens are a whole argument of a macro, and `test` holds at one of the places
  /// where the macro's body puts that argument, or a macro that it is handed on to does.
  bool isPlacedWhere(Span argument, llvm::function_ref<bool(const Syntax &, TokenId)> test);

  // names.cpp

  /// The declaration in this file that the name refers to; or null.
  const Declared *declarationOf(TokenId use);
  /// Asks Clang whether the name refers to something that the project declares.
  Answer isProjectsName(TokenId use);
  /// Whether a macro in this file may declare the name, as `DECLARE(int, warpSize)` does.
  bool isDeclaredByMacro(StringRef name);
  /// Whether `threadIdx` or the like is CUDA's here, and not a variable of the project's.
  Answer isBuiltinIndex(TokenId use);

  // types.cpp

  /// The type whose last name is this token.
  Type typeNamed(TokenId name);
  /// The declared type of a variable, or of its elements. A `*` before it makes it a Pointer.
  Type typeOfVariable(TokenId use);

  // members.cpp

  /// Whether the member is that of the CUDA struct `owner`.
  Answer isMemberOf(MemberAccess access, StringRef owner);
  /// Whether a member's name with no object, as a derived class writes it, is that of `owner`.
  Answer isInheritedFrom(TokenId name, StringRef owner);
  /// The device properties that a macro reads as `object.parameter`. Nothing if Clang can't tell.
  std::optional<std::set<std::string>> propertiesNamedBy(MemberAccess access);
  /// Whether a macro makes a member's name of its argument, as `FIELD(major)` does. Unknown if the
  /// tokens say so, but Clang could not tell whose member it is.
  Answer becomesMember(TokenId argument);
  /// Whether the object has the type that a template, a generic lambda or a macro is given.
  bool hasGivenType(Span object);
  /// Whether a unit that holds this file names the CUDA struct.
  bool isNamedNearby(StringRef owner);

  // braces.cpp

  /// What the initialiser at `open`, which holds `values`, sets; nothing if that is no vector.
  std::optional<VectorBraces> vectorBracesAt(TokenId open, ArrayRef<Span> values);

  // constants.cpp

  /// Whether the array that `name` declares has a length that is known only at run time.
  Answer hasRunTimeLength(TokenId name, Span brackets);
  /// Whether zero bytes are a zero in each element of that array.
  Answer hasPlainElements(TokenId name);

  // functions.cpp

  /// The execution spaces that the head of a declaration gives, through macros too.
  uint16_t spacesIn(Span head);
  /// The execution spaces of the function around a token; 0 in a macro.
  uint16_t spacesAt(TokenId id);
  /// Whether the token is in a function that a GPU may run.
  bool isInDeviceCode(TokenId id) { return spacesAt(id) & (TraitDevice | TraitGlobal); }
  /// The function's first token, which follows any macros that stand for whole declarations.
  TokenId startOf(const Function &function);
  /// The execution spaces that the other declarations of this function give, if they agree.
  uint16_t spacesElsewhere(const Function &function);

  // warps.cpp

  /// A constant that a ROCm branch sets to the hardware's width, and that the tree uses with warp
  /// operations; or null. One that is certain is preferred.
  const RocmWidth *rocmWidth();
  /// Under the PyTorch profile, the file or one that it sees asks for the hardware's warp size.
  bool seesAskForWaves() const;
  /// Warps have the hardware's width: the user asked for that, or the code already expects it.
  bool hasNativeWarps();

private:
  struct MacroSpaces {
    uint16_t spaces = 0; ///< Those that follow its last whole declaration.
    bool endsDeclaration = false;
  };
  /// The declarations of one function name, in one scope, that give execution spaces.
  struct Overloads {
    llvm::StringMap<uint16_t> spacesBySignature; ///< 0 where two declarations disagree.
    std::optional<uint16_t> spacesOfTemplates;
    std::set<size_t> arities;
    std::set<size_t> aritiesWithAliases;
  };

  Question questionAt(QuestionKind kind, TokenId id, StringRef subject = {}) const;
  /// Gives one Unknown reading where Clang has not run, or has failed.
  const Readings &ask(const Question &question);
  /// The tokens' answer, or Clang's if theirs is Unknown or contested. --parse=always contests all.
  Answer settle(Answer fromTokens, bool isContested, const Question &question);
  bool isInTemplate(uint32_t offset) const;
  bool isSeen(StringRef mention) { return traitsOf(mention) & TraitMention; }

  Type typeNamed(TokenId name, unsigned depth);
  Type typeInTree(StringRef name, unsigned depth);
  Type typeOfMacro(const MacroText &macro, unsigned depth);
  Answer ownerFromTokens(MemberAccess access, StringRef owner);
  Answer ownerFromType(Type type, StringRef path, StringRef owner) const;
  std::pair<Type, std::string> typeBeforeBraces(TokenId open, unsigned &dimensions);
  std::pair<Type, std::string> typeOfDeclared(const Declared *declared, std::string otherwise);
  bool mayBeUnseenVector(TokenId open, Type type, ArrayRef<Span> values);
  std::optional<unsigned> valueCount(const Tokens &text, Span value, unsigned &budget);
  bool isPlacedWhere(const Tokens &text, Span argument,
                     llvm::function_ref<bool(const Syntax &, TokenId)> test, unsigned &budget);
  std::optional<int64_t> valueOfMacro(StringRef name);
  bool mayPassProperty();
  Answer isConstant(Span expression, unsigned &budget);
  Answer isConstantName(TokenId name, unsigned &budget);
  bool isConstantMacro(StringRef name, unsigned &budget);
  MacroSpaces spacesIn(const Tokens &text, Span head, unsigned depth);
  MacroSpaces spacesOfMacro(StringRef name, unsigned depth);
  const Overloads &overloadsOf(StringRef name, StringRef scope);
  bool hasAlias(StringRef signature) const;

  const Syntax &syntax;
  const Tokens &tokens;
  const Regions &regions;
  const Index &index;
  const Visibility &visible;
  const Table &table;
  const Options &options;
  const Answers *answers;

  NameLookup lookup;
  KnownValues knownValues;
  ThreadValues perThread;
  llvm::StringMap<std::optional<int64_t>> macroValues;
  SmallVector<std::pair<bool Facts::*, bool>, 3> seenFacts;
  llvm::StringMap<std::vector<MacroText>> macroTexts;
  llvm::StringMap<MacroSpaces> macroSpaces;
  llvm::StringMap<Type> treeTypes;
  llvm::StringMap<bool> declaredByMacros;
  llvm::StringMap<uint16_t> seenTraits;
  std::optional<bool> passesProperties;
  llvm::StringMap<llvm::StringMap<Overloads>> overloads; ///< By name, then by scope.
  std::optional<const RocmWidth *> width;
};

/// The answer that all the readings share; else Unknown.
Answer agreedAnswer(const Readings &readings);

/// Whether the tree uses the constant as the width of a warp.
bool isUsedAsWidth(const RocmWidth &width, const Index &index);

} // namespace hipshift
