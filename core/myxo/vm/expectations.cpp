#include "myxo/vm/expectations.h"

#include "base/text.h"
#include "myxo/object/strings.h"
#include "myxo/vm/difference.h"
#include "myxo/vm/machine.h"
#include "myxo/vm/output.h"
#include "myxo/vm/print.h"
#include "myxo/vm/unwind.h"

namespace myxo {
namespace {

// The host keeps each result, and a loop can make any number of them.
constexpr uint64_t kResultBytes = 128;
constexpr uint64_t kErrorBytes = 2048;

[[noreturn]] void miss(std::string message, std::string_view hint = "") {
  throw Fault{.kind = FaultKind::Fail,
              .code = "expectation",
              .message = std::move(message),
              .hint = std::string(hint),
              .isExpectation = true};
}

void report(Machine& machine, Value name, std::unique_ptr<ScriptError> error) {
  --machine.openTests;
  machine.events.emplace_back(TestEndEvent{fitError(machine, name.string()->view()), std::move(error)});
}

void expectFailure(Machine& machine, Value message, Value wanted) {
  if (message.isVoid()) miss("expected this to fail, but it succeeded");
  if (wanted.isAbsent()) return;
  if (!wanted.isString()) miss(concat({"`with` takes a string, but this is ", describe(wanted)}));
  if (search(machine.budget, message.string()->view(), wanted.string()->view(), 0) == std::string_view::npos) {
    miss(concat({"expected a failure with ", preview(wanted), ", but it failed with ", preview(message)}));
  }
}

}  // namespace

void beginTest(Machine& machine, Value* test) {
  machine.memo.taint();
  const std::string_view name = test[0].string()->view();
  machine.heap.charge(kResultBytes + name.size());
  machine.events.emplace_back(TestBeginEvent{fitError(machine, name)});
  ++machine.openTests;
  test[1] = Value::fromIndex(machine.expectationCount);
}

void endTest(Machine& machine, const Value* test) {
  if (test[1].index() == machine.expectationCount)
    miss("this test expects nothing", "add a line such as `expect 1 + 1 is 2`");
  report(machine, test[0], nullptr);
}

void failTest(Machine& machine, Value name, const Fault& fault) {
  // Explaining reads the source, and every name in it.
  machine.budget.spendOnBytes(machine.here().script->source().text().size());
  auto error = std::make_unique<ScriptError>(explain(machine, fault));
  machine.heap.charge(kErrorBytes + error->message.size() + error->value.size());
  report(machine, name, std::move(error));
}

void failUnreachedTests(Machine& machine, Span end) {
  const Source& source = machine.script->source();
  for (const auto& [header, title] : machine.instances.front()->program->tests) {
    if (header.begin < end.end) continue;
    machine.heap.charge(kResultBytes + kErrorBytes);
    const Fault unreached{FaultKind::Fail, "test-not-run",
                          concat({"this test never ran: the script ended on line ", source.line(end.begin)}),
                          "a `report` at the top level ends the script, so move it below the tests"};
    const std::string name = fitError(machine, source.text({title.begin + 1, title.end - 1}));
    machine.events.emplace_back(TestBeginEvent{name});
    machine.events.emplace_back(
        TestEndEvent{name, std::make_unique<ScriptError>(locate(unreached, {machine.script.get(), header}))});
  }
}

void expect(Machine& machine, Expectation expectation, const Value* operands) {
  machine.memo.taint();
  if (machine.openTests == 0) {
    raise("expect-outside-test", "`expect` runs only inside a test",
          "write `test \"name\" { expect ... }`, or use `fail`");
  }
  ++machine.expectationCount;
  const Value subject = operands[0];
  switch (expectation) {
    case Expectation::Live:
      if (subject.isCallable()) miss(concat({preview(subject), " is always live"}), "did you forget to call it?");
      if (!testTruth(subject)) miss(concat({"expected a live value, but got ", preview(subject)}));
      break;
    case Expectation::Is:
      if (!subject.isLive())
        miss(concat({"expected ", preview(operands[2]), ", but got ", preview(operands[1]),
                     whereTheyDiffer(machine.budget, operands[1], operands[2])}));
      break;
    case Expectation::IsNot:
      if (subject.isLive()) miss(concat({"expected anything but ", preview(operands[2])}));
      break;
    case Expectation::Failed: return expectFailure(machine, subject, Value::absent());
    case Expectation::FailedWith: return expectFailure(machine, subject, operands[1]);
    case Expectation::NeverReport: miss("a test can't `report`", "it would skip the expectations after it");
  }
}

}  // namespace myxo
