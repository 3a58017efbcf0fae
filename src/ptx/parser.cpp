#include "ptx/parser.h"

#include "ptx/types.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; }
bool isMnemonicCharacter(char c) { return isWordCharacter(c) || c == '.' || c == ':'; }

bool isSelector(StringRef word) { return oneOf(word, {"b0", "b1", "b2", "b3", "h0", "h1"}); }

class Parser {
public:
  explicit Parser(StringRef text) : rest(text) {}

  Expected<std::vector<Statement>> run() {
    std::vector<Statement> statements;
    for (skipSpace(); !rest.empty(); skipSpace()) {
      const StringRef start = rest;
      if (accept(";"))
        continue;
      if (accept(".pragma")) {
        rest = rest.split(';').second;
        continue;
      }
      Statement &statement = statements.emplace_back();
      if (!parseStatement(statement))
        return failure("cannot read '" + start.take_front(start.find_first_of(";\n")).trim() + "'");
    }
    return statements;
  }

private:
  void skipSpace() {
    for (;;) {
      rest = rest.ltrim();
      if (rest.consume_front("//"))
        rest = rest.split('\n').second;
      else if (rest.consume_front("/*"))
        rest = rest.split("*/").second;
      else
        return;
    }
  }

  bool accept(StringRef text) {
    skipSpace();
    return rest.consume_front(text);
  }

  StringRef take(llvm::function_ref<bool(char)> belongs) {
    const StringRef word = rest.take_while(belongs);
    rest = rest.drop_front(word.size());
    return word;
  }

  bool parseStatement(Statement &statement) {
    if (accept("{"))
      statement.kind = Statement::OpenScope;
    else if (accept("}"))
      statement.kind = Statement::CloseScope;
    else if (accept(".reg"))
      return parseDeclaration(statement);
    else
      return parseInstruction(statement);
    return true;
  }

  /// Reads what follows `.reg` in `.reg .u32 a, t<4>;`.
  bool parseDeclaration(Statement &statement) {
    statement.kind = Statement::Declaration;
    if (!accept("."))
      return false;
    statement.mnemonic = take(isWordCharacter);
    do {
      Operand &name = statement.operands.emplace_back();
      if (!parseScalar(name) || name.kind != Operand::Name || name.negated)
        return false;
      if (accept("<") && (rest.consumeInteger(10, name.index) || !accept(">")))
        return false;
    } while (accept(","));
    return findType(statement.mnemonic) && accept(";");
  }

  /// Reads `@p add.u32 d, a, b;`.
  bool parseInstruction(Statement &statement) {
    if (accept("@") && !parseScalar(statement.guard.emplace()))
      return false;
    skipSpace();
    statement.mnemonic = take(isMnemonicCharacter);
    // Space may stand before a modifier.
    while (accept("."))
      statement.mnemonic += ("." + take(isMnemonicCharacter)).str();
    if (statement.mnemonic.empty() || statement.mnemonic.front() == '.' ||
        statement.mnemonic.back() == ':')
      return false;
    if (accept(";") || rest.empty())
      return true;
    do {
      if (!parseOperand(statement.operands.emplace_back()))
        return false;
    } while (accept(","));
    return accept(";") || rest.empty();
  }

  /// Reads `{a, b}`, `[a + 4]`, `p|q` or a single value.
  bool parseOperand(Operand &operand) {
    if (accept("{")) {
      operand.kind = Operand::Vector;
      do {
        if (!parseScalar(operand.parts.emplace_back()))
          return false;
      } while (accept(","));
      return accept("}");
    }
    if (accept("[")) {
      operand.kind = Operand::Address;
      do {
        if (!parseScalar(operand.parts.emplace_back()))
          return false;
      } while (accept("+") || rest.starts_with("-"));
      return accept("]");
    }
    if (!parseScalar(operand))
      return false;
    if (!accept("|"))
      return true;
    Operand pair;
    pair.kind = Operand::Pair;
    pair.parts = {operand, {}};
    operand = std::move(pair);
    return parseScalar(operand.parts.back());
  }

  /// Reads a number, an argument such as `%0`, or a name such as `%%laneid`. `!` or `-` may come
  /// first.
  bool parseScalar(Operand &operand) {
    operand.negated = accept("!") || accept("-");
    skipSpace();
    if (!rest.empty() && llvm::isDigit(rest.front())) {
      operand.kind = Operand::Number;
      const auto belongs = [](char c) { return llvm::isAlnum(c) || c == '.'; };
      operand.text = take(belongs);
      const StringRef digits = operand.text;
      if (digits.ltrim("0123456789.").equals_insensitive("e") && rest.find_first_of("+-") == 0) {
        operand.text += rest.front();
        rest = rest.drop_front();
        operand.text += take(llvm::isDigit);
      }
      return true;
    }
    const bool escaped = rest.consume_front("%%"), percent = escaped || rest.consume_front("%");
    if (percent && !escaped && !rest.consumeInteger(10, operand.index)) {
      operand.kind = Operand::Argument;
      if (!rest.consume_front("."))
        return true;
      operand.selector = take(isWordCharacter);
      return isSelector(operand.selector);
    }
    StringRef word = take([](char c) { return isWordCharacter(c) || c == '.'; });
    if (const auto [name, selector] = word.rsplit('.'); isSelector(selector)) {
      operand.selector = selector;
      word = name;
    }
    operand.text = (percent ? "%" : "") + word.str();
    return !word.empty();
  }

  StringRef rest;
};

/// Gives the runs of characters that could be mnemonics.
SmallVector<StringRef> words(StringRef text) {
  SmallVector<StringRef> found;
  while (!(text = text.drop_until(isMnemonicCharacter)).empty()) {
    found.push_back(text.take_while(isMnemonicCharacter));
    text = text.drop_front(found.back().size());
  }
  return found;
}

/// Whether PTX has an instruction of this name. A CPU's assembler has dotted names too, such as
/// RISC-V's `fcvt.ps.f16`.
bool isPtxOpcode(StringRef name) {
  constexpr StringRef Opcodes =
      "abs activemask add addc alloca and applypriority atom bar barrier bfe bfi bfind bmsk bra "
      "brev brkpt brx call clusterlaunchcontrol clz cnot copysign cos cp createpolicy cvt cvta "
      "discard div dp2a dp4a elect ex2 exit fence fma fns getctarank griddepcontrol isspacep "
      "istypep ld ldmatrix ldu lg2 lop3 mad mad24 madc mapa match max mbarrier membar min mma mov "
      "movmatrix mul mul24 multimem nanosleep neg not or pmevent popc prefetch prefetchu prmt rcp "
      "red redux rem ret rsqrt sad selp set setmaxnreg setp shf shfl shl shr sin slct sqrt st "
      "stackrestore stacksave stmatrix sub subc suld suq sured sust szext tanh tcgen05 tensormap "
      "testp tex tld4 trap txq vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad "
      "vmax vmax2 vmax4 vmin vmin2 vmin4 vote vset vset2 vset4 vshl vshr vsub vsub2 vsub4 wgmma "
      "wmma xor";
  return llvm::is_contained(llvm::split(Opcodes, ' '), name);
}

bool isPtxMnemonic(StringRef word) {
  SmallVector<StringRef> parts;
  word.split(parts, '.');
  if (parts.size() < 2 || !isPtxOpcode(parts[0]))
    return false;
  const auto types = llvm::count_if(llvm::drop_begin(parts), findType) + (parts.back() == "f32x2");
  // ARM has vadd.f32 and vcvt.f32.s32; PTX's video instructions name three types.
  if (word.starts_with("v") && parts[0] != "vote")
    return types > 2 || (parts[0].starts_with("vset") && types == 2);
  // A macro supplies the rest. PowerPC's mnemonics can end in a dot too, but not these.
  if (parts.back().empty() &&
      oneOf(parts[0], {"ld", "st", "atom", "red", "cvt", "setp", "shfl", "vote", "mad", "madc",
                       "mul", "fma", "mov", "mma", "redux"}))
    return true;
  if (parts[0] == "fence")
    return !oneOf(parts[1], {"i", "tso"});
  return types > 0 || oneOf(parts[1], {"reg", "sync"}) ||
         oneOf(parts[0], {"bar", "barrier", "membar", "cp", "mbarrier", "wgmma", "wmma", "tcgen05",
                          "prefetch", "prefetchu", "griddepcontrol", "setmaxnreg", "discard"}) ||
         llvm::is_contained(parts, "global") || llvm::is_contained(parts, "shared");
}

} // namespace

Expected<std::vector<Statement>> parse(StringRef text) { return Parser(text).run(); }

bool looksLikePtx(StringRef text) {
  // A host's assembler has `.global name`, with no mnemonic before the dot.
  return oneOf(text.trim(), {"trap;", "exit;", "brkpt;"}) ||
         llvm::any_of(words(text), [](StringRef word) {
           return word.starts_with(".") ? word.split('.').second.split('.').first == "reg"
                                        : isPtxMnemonic(word);
         });
}

bool looksLikeAmdAssembly(StringRef text) {
  return !looksLikePtx(text) && llvm::any_of(words(text), [](StringRef word) {
    return word.contains('_') &&
           oneOf(word.split('_').first, {"v", "s", "ds", "buffer", "global", "flat", "scratch"});
  });
}

} // namespace hipshift::ptx
