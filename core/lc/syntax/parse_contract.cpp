// The parser of `.lcspec` files.
#include <set>

#include "base/text.h"
#include "lc/syntax/parser.h"

namespace myxo::lc {
namespace {

constexpr std::string_view kGateForm = R"(write `hard name = Pass("evaluator-id");`)";

class ContractParser : public Parser {
 public:
  using Parser::Parser;

  Contract file() {
    constexpr std::string_view kForm = R"(a contract is `module Name version "1" { ... }`)";
    if (!accept("system")) expect("module", kForm);
    contract_.name = word(kForm);
    inheritance();
    expect("version", kForm);
    contract_.version = string(kForm);
    inheritance();
    braces(kForm, [this] { section(); });
    expectEndOfFile();
    return std::move(contract_);
  }

 private:
  template <typename Item>
  void braces(std::string_view hint, Item item) {
    expect("{", hint);
    while (!at("}") && !atEnd()) item();
    expect("}", hint);
  }

  void inheritance() {
    if (!at("extends")) return;
    contract_.unsupported.push_back(word(""));
    do word("write `extends Name`");
    while (accept(",") || accept("."));
  }

  void section() {
    const Label name = word("the sections are `target`, `description`, `artifacts` and `evaluate`");
    if (!seenSections_.insert(name.text).second) {
      report("SPEC_DUPLICATE_SECTION", name.span, concat({"there is already a section ", quote(name.text)}),
             "merge the two");
      if (name.text == "evaluate")
        report("SPEC_EVALUATE_COUNT", name.span, "a contract has one acceptance group", "put every gate in the first");
    }
    if (name.text == "description") {
      constexpr std::string_view kForm = R"(write `description = "what it must do";`)";
      expect("=", kForm);
      contract_.description = string(kForm).text;
      return expect(";", kForm);
    }
    if (name.text == "target") {
      braces("write `target { language = JavaScript; }`", [this] { target(); });
    } else if (name.text == "artifacts") {
      braces(R"(write `artifacts { file "name.js"; }`)", [this] { artifact(); });
    } else if (name.text == "evaluate") {
      contract_.group = string(R"(write `evaluate "group" { ... }`)");
      braces(kGateForm, [this] { gate(); });
    } else {
      skipUnsupported(name);
    }
    accept(";");
  }

  void target() {
    constexpr std::string_view kForm = "write `language = JavaScript;`";
    const Label key = word(kForm);
    expect("=", kForm);
    Node value = expression();
    expect(";", kForm);
    if (!seenTargets_.insert(key.text).second)
      report("SPEC_DUPLICATE_TARGET", key.span, concat({quote(key.text), " is set twice"}), "keep one");
    if (key.text == "__proto__" || key.text == "constructor" || key.text == "prototype") {
      report("SPEC_TARGET_FIELD", key.span, concat({quote(key.text), " can't be a target's key"}), kForm);
    }
    const bool isScalar = value.type == Type::String || value.type == Type::Boolean || value.type == Type::Number;
    if (value.kind != Node::Kind::Name && !isScalar) {
      report("SPEC_TARGET_VALUE", value.span, "a target's value is a bare name, a string, a boolean or a plain number",
             kForm);
    }
    value.label = key;
    contract_.targets.push_back(std::move(value));
  }

  void artifact() {
    constexpr std::string_view kForm = R"(write `file "name.js";`)";
    expect("file", kForm);
    contract_.artifacts.push_back(string(kForm));
    expect(";", kForm);
  }

  void gate() {
    if (at("=", 1) || (at("soft") && at("minimize", 1) && !at("=", 2))) {
      accept("soft");
      return skipUnsupported(word(kGateForm));
    }
    const bool isHard = accept("hard");
    if (!isHard && !accept("soft")) failExpecting("`hard` or `soft`", kGateForm);
    const Label name = word(kGateForm);
    expect("=", kGateForm);
    const Node value = expression();
    expect(";", kGateForm);

    const std::vector<Node>& parts = value.children;
    if (value.kind == Node::Kind::Call && parts.size() == 2 && parts[0].kind == Node::Kind::Name &&
        parts[0].text == "Pass" && parts[1].type == Type::String && parts[1].label.text.empty()) {
      contract_.gates.push_back({name, {parts[1].text, parts[1].span}, isHard});
    } else {
      report("SPEC_GATE_EXPRESSION", value.span, "a gate must be `Pass` with one string", kGateForm);
    }
  }

  // To its `;`, or to the end of its block.
  void skipUnsupported(const Label& name) {
    contract_.unsupported.push_back(name);
    for (uint32_t depth = 0; depth > 0 || !accept(";");) {
      if (atEnd() || (depth == 0 && at("}"))) failExpecting("`;` or a block", "end the section");
      if (at("{")) ++depth;
      const bool isClosing = at("}");
      advance();
      if (isClosing && --depth == 0) return;
    }
  }

  Contract contract_;
  std::set<std::string> seenSections_;
  std::set<std::string> seenTargets_;
};

}  // namespace

std::optional<Contract> parseContract(const Source& source, std::vector<Diagnostic>& errors) {
  return Parser::parse<ContractParser>(source, errors);
}

}  // namespace myxo::lc
