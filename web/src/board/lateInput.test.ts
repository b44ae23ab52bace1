import { expect, test } from "vitest";
import { LateInputGuard, REACTION_MS } from "./lateInput";

function choiceShownAt(now: number, isOwn = true) {
  const guard = new LateInputGuard();
  guard.show(1, isOwn, now);
  return guard;
}

test("input just after a choice went unanswered does not answer the next one", () => {
  const guard = choiceShownAt(0);
  guard.show(1, true, 700);
  guard.show(2, true, 750);
  guard.show(3, true, 760);
  expect(guard.answer(750 + REACTION_MS - 1)).toBe(false);
  expect(guard.answer(750 + REACTION_MS)).toBe(true);
});

test("a player who has answered may go straight on", () => {
  const guard = choiceShownAt(0);
  expect(guard.answer(700)).toBe(true);
  guard.show(2, true, 750);
  expect(guard.answer(751)).toBe(true);
});

test.each([
  ["another player's choice", false, 750],
  ["a choice that only flashed past", true, 20],
])("nothing waits after %s", (_, isOwn, now) => {
  const guard = choiceShownAt(0, isOwn);
  guard.show(2, true, now);
  expect(guard.answer(now)).toBe(true);
});
