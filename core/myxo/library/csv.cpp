// `from_csv` and `to_csv`: RFC 4180, and what spreadsheets really write and read.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/number_text.h"
#include "base/text.h"
#include "base/utf8.h"
#include "myxo/library/library.h"
#include "myxo/object/lists.h"
#include "myxo/object/meshes.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/print.h"

namespace myxo {
namespace {

constexpr std::string_view kSeparators = ",;\t";
constexpr size_t kCsvBytesPerStep = 16;
// A longer field is handled in several pieces.
constexpr size_t kLongestCsvPiece = 4096;

char separatorIn(Value given) {
  const std::string_view text = given.string()->view();
  // After an empty cell, the last four would start a formula.
  if (text.size() == 1 && text.find_first_of("\"\r\n=+-@") == std::string_view::npos) return text[0];
  raise("argument-range", concat({preview(given), " can't separate fields"}), R"(use one such as ",", ";" or "\t")");
}

// The one that the first row has most of, outside quotes.
char likeliestSeparator(std::string_view text) {
  constexpr size_t kMostLookedAt = 16 << 10;
  std::array<uint32_t, kSeparators.size()> counts{};
  bool isQuoted = false;
  for (const char c : text.substr(std::min(text.find_first_not_of("\r\n"), text.size()), kMostLookedAt)) {
    isQuoted = isQuoted != (c == '"');
    if (isQuoted) continue;
    if (c == '\r' || c == '\n') break;
    if (const size_t kind = kSeparators.find(c); kind != std::string_view::npos) ++counts[kind];
  }
  return kSeparators[std::ranges::max_element(counts) - counts.begin()];
}

class CsvReader final : public LongOperation {
 public:
  CsvReader(Heap& heap, Arguments arguments)
      : heap_(heap),
        rest_(utf8::withoutMark(arguments[0].string()->view())),
        hasHeader_(arguments.size() < 3 || arguments[2].isLive()),
        field_(heap),
        fields_(*makeList(heap, 0)),
        rows_(*makeList(heap, 0)) {
    constexpr std::string_view kDeclaration = "sep=";  // Excel's way to name the separator.
    const size_t size = kDeclaration.size() + 1;
    const bool isDeclared = rest_.starts_with(kDeclaration) && rest_.size() > size && isLineEnd(rest_[size]) &&
                            static_cast<uint8_t>(rest_[size - 1]) < 0x80;
    separator_ = isDeclared ? rest_[size - 1] : likeliestSeparator(rest_);
    if (isDeclared) rest_.remove_prefix(size);
    if (arguments.size() > 1 && !arguments[1].isVoid()) separator_ = separatorIn(arguments[1]);
    heap.budget().spendOnBytes(rest_.size());
  }

  Value advance() override {
    heap_.budget().spend(1);
    if (state_ == State::BeforeField) state_ = accept('"') ? State::Quoted : State::Plain;
    if (state_ == State::Quoted ? continueQuoted() : continuePlain()) return endField();
    return Value::absent();
  }

 private:
  enum class State : uint8_t { BeforeField, Plain, Quoted };

  static bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

  [[noreturn]] static void fail(uint32_t line, std::string_view problem, std::string_view hint) {
    raise("bad-csv", concat({"line ", line, " of the CSV ", problem}), hint);
  }

  bool accept(char c) {
    const bool isFound = rest_.starts_with(c);
    if (isFound) rest_.remove_prefix(1);
    return isFound;
  }

  template <typename Predicate>
  void takeUntil(Predicate stops) {
    const std::string_view piece = rest_.substr(0, kLongestCsvPiece);
    const auto size = static_cast<size_t>(std::ranges::find_if(piece, stops) - piece.begin());
    heap_.budget().spend(size / kCsvBytesPerStep);
    field_.append(piece.substr(0, size));
    rest_.remove_prefix(size);
  }

  [[nodiscard]] bool isAtFieldEnd() const { return rest_.empty() || rest_[0] == separator_ || isLineEnd(rest_[0]); }

  // These two say whether the field has ended. A quote inside a plain field, as in 5" nails, is only a character.
  bool continuePlain() {
    takeUntil([&](char c) { return c == separator_ || isLineEnd(c); });
    return isAtFieldEnd();
  }

  bool continueQuoted() {
    takeUntil([](char c) { return c == '"' || isLineEnd(c); });
    if (rest_.empty()) fail(rowLine_, "opens a quote that is never closed", R"(inside quotes, a quote is written "")");
    if (isLineEnd(rest_[0])) {
      if (!rest_.starts_with("\r\n")) ++line_;
      field_.append(rest_[0]);
      rest_.remove_prefix(1);
    } else if (accept('"')) {
      if (!accept('"')) return true;
      field_.append('"');
    }
    return false;
  }

  Value endField() {
    if (!isAtFieldEnd()) fail(line_, "has text after a closing quote", R"(inside quotes, a quote is written "")");
    hasContent_ = hasContent_ || !trim(field_.view()).empty();
    push(heap_, fields_, field_.finish());
    field_.clear();
    state_ = State::BeforeField;
    if (accept(separator_)) return Value::absent();

    // A spreadsheet writes an empty row as bare separators.
    if (std::exchange(hasContent_, false)) addRow();
    fields_.size = 0;
    accept('\r');
    accept('\n');
    rowLine_ = ++line_;
    return rest_.empty() ? Value(&rows_) : Value::absent();
  }

  void addRow() {
    if (width_ == 0) width_ = fields_.size;
    if (fields_.size != width_) {
      fail(rowLine_, concat({"has ", countOf(fields_.size, "field"), ", but the first row has ", width_}),
           "put a field that holds the separator in double quotes, or pass the separator");
    }
    if (!hasHeader_) return push(heap_, rows_, makeList(heap_, fields_.view()));
    if (!header_) return readHeader();
    Mesh* row = makeMesh(heap_, width_);
    for (uint32_t i = 0; i < width_; ++i) add(heap_, *row, *header_->entries[i].key.string(), fields_.items[i]);
    push(heap_, rows_, row);
  }

  void readHeader() {
    header_ = makeMesh(heap_, width_);
    for (const Value field : fields_.view()) {
      const std::string_view text = trim(field.string()->view());
      const String* name =
          text.empty() ? makeString(heap_, concat({"column ", header_->size + 1})) : makeString(heap_, text);
      if (find(heap_.budget(), *header_, *name)) {
        fail(rowLine_, concat({"names two columns ", preview(name)}),
             "to get each row as a list, pass `dead` as `header`");
      }
      add(heap_, *header_, *name, {});
    }
  }

  Heap& heap_;
  std::string_view rest_;
  bool hasHeader_;
  char separator_ = ',';
  State state_ = State::BeforeField;
  TextBuilder field_;
  List& fields_;
  List& rows_;
  Mesh* header_ = nullptr;
  uint32_t width_ = 0;
  bool hasContent_ = false;
  uint32_t line_ = 1;
  uint32_t rowLine_ = 1;
};

// A spreadsheet runs a cell that starts so, even after white space. A signed number is harmless.
bool looksLikeFormula(std::string_view text) {
  if (text.starts_with('\t') || text.starts_with('\r')) return true;
  text = trim(text);
  // It could name a separator that later cells hold unquoted.
  if (text.size() > 3 && text[3] == '=' && (text[0] | 0x20) == 's' && (text[1] | 0x20) == 'e' &&
      (text[2] | 0x20) == 'p')
    return true;
  if (text.starts_with('+') || text.starts_with('-'))
    return text.size() > 1 && text.find_first_not_of("0123456789.,", 1) != std::string_view::npos;
  return std::ranges::any_of(std::array<std::string_view, 6>{"=", "@", "＝", "＠", "＋", "－"},
                             [&](std::string_view mark) { return text.starts_with(mark); });
}

class CsvWriter final : public LongOperation {
 public:
  CsvWriter(Heap& heap, Arguments arguments)
      : heap_(heap),
        rows_(*arguments[0].list()),
        separator_(arguments.size() > 1 ? separatorIn(arguments[1]) : ','),
        columns_(*makeMesh(heap, 0)),
        out_(heap) {}

  // First it looks over every row for its keys, and then writes a cell at a time.
  Value advance() override {
    heap_.budget().spend(1);
    if (surveyed_ < rows_.size) {
      survey(rows_.items[surveyed_++]);
    } else if (row_.isAbsent()) {
      if (written_ == rows_.size) return out_.finish();
      row_ = columns_.size > 0 && out_.view().empty() ? Value(keysOf(heap_, columns_)) : rows_.items[written_++];
    } else {
      writeNextCell();
    }
    return Value::absent();
  }

 private:
  void survey(Value row) {
    if (!row.isContainer() || row.isMesh() != rows_.items[0].isMesh()) {
      raise("argument-type", concat({"row ", surveyed_, " for `to_csv` is ", describe(row)}),
            "the rows must be all meshes, or all lists");
    }
    if (!row.isMesh()) return;
    heap_.budget().spend(row.mesh()->size);
    forEachEntry(*row.mesh(), [&](const String& key, Value) { set(heap_, columns_, key, {}); });
  }

  void writeNextCell() {
    const uint32_t width = row_.isList() ? row_.list()->size : columns_.size;
    if (column_ == width) {
      out_.append("\r\n");
      column_ = 0;
      row_ = Value::absent();
      return;
    }
    if (column_ > 0) out_.append(separator_);
    const uint32_t column = column_++;
    if (row_.isList()) return write(row_.list()->items[column]);
    if (const Mesh::Entry* entry = find(heap_.budget(), *row_.mesh(), *columns_.entries[column].key.string()))
      write(entry->value);
  }

  void write(Value cell) {
    if (cell.isVoid()) return;
    if (cell.isBool()) return out_.append(cell.isLive() ? "true" : "false");
    if (cell.isString()) return writeText(cell.string()->view());
    if (std::isfinite(cell.number())) return writeText(NumberText(cell.number()).view(), false);
    raise("argument-type", concat({"row ", written_, " for `to_csv` holds ", describe(cell)}),
          "a cell is a string, a finite number, a bool or `void`; write `to_json(cell)` for more");
  }

  // Any of the usual separators is quoted, since the reader may take it for the file's, and find a formula after it.
  void writeText(std::string_view text, bool mayBeFormula = true) {
    heap_.budget().spend(text.size() / kCsvBytesPerStep);
    const bool isGuarded = mayBeFormula && looksLikeFormula(text);
    const bool isQuoted = isGuarded || text.find_first_of("\"\r\n,;\t") != std::string_view::npos ||
                          text.find(separator_) != std::string_view::npos;
    if (!isQuoted) return out_.append(text);
    out_.append(isGuarded ? "\"'" : "\"");
    for (const char c : text) {
      if (c == '"') out_.append('"');
      out_.append(c);
    }
    out_.append('"');
  }

  Heap& heap_;
  const List& rows_;
  char separator_;
  Mesh& columns_;
  TextBuilder out_;
  uint32_t surveyed_ = 0;
  uint32_t written_ = 0;
  uint32_t column_ = 0;
  Value row_ = Value::absent();
};

Value fromCsv(Machine& machine, Arguments arguments) {
  return machine.operation.begin<CsvReader>(machine.heap, arguments);
}
Value toCsv(Machine& machine, Arguments arguments) {
  return machine.operation.begin<CsvWriter>(machine.heap, arguments);
}

constexpr std::array kCsvRows{
    Builtin{.name = "from_csv",
            .parameters = {{"text", kString},
                           {"separator", kString | only(Type::Void), Presence::Optional},
                           {"header", only(Type::Bool), Presence::Optional}},
            .summary = "A mesh of strings for each row after the header; or if `header` is `dead`, a list for each "
                       "row. It finds a comma, `;` or tab by itself.",
            .example = R"(from_csv("id;n\n7;2"))",
            .exampleResult = R"([{id: "7", n: "2"}])",
            .call = inLibrary<fromCsv>,
            .yieldsToTools = true},
    Builtin{.name = "to_csv",
            .parameters = {{"rows", kList}, {"separator", kString, Presence::Optional}},
            .summary = "CSV of meshes, under a header of their keys, or of lists. Text that a spreadsheet would run as "
                       "a formula gets a `'` in front.",
            .example = R"(lines(to_csv([{ id: 7 }])))",
            .exampleResult = R"(["id", "7"])",
            .call = inLibrary<toCsv>,
            .yieldsToTools = true},
};

}  // namespace

constinit const BuiltinGroup kCsvBuiltins{"CSV", kCsvRows};

}  // namespace myxo
