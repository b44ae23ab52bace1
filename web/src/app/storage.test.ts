import { afterEach, expect, test, vi } from "vitest";
import { knownTable, rememberTable } from "./storage";

function browserStorage(items: Record<string, string>) {
  const storage = {
    isFull: false,
    getItem: (key: string) => items[key] ?? null,
    setItem(key: string, value: string) {
      if (storage.isFull) throw new DOMException("full", "QuotaExceededError");
      items[key] = value;
    },
  };
  vi.stubGlobal("localStorage", storage);
  return storage;
}

afterEach(() => vi.unstubAllGlobals());

test("a seat that a full storage refuses lasts, and is saved once there is room", () => {
  const items = { "icetable.tables": JSON.stringify({ old: { token: "a" } }) };
  const storage = browserStorage(items);
  storage.isFull = true;
  rememberTable("new", { token: "b" });
  expect([knownTable("old").token, knownTable("new").token]).toEqual(["a", "b"]);
  storage.isFull = false;
  rememberTable("third", { token: "c" });
  expect(Object.keys(JSON.parse(items["icetable.tables"]))).toEqual(["old", "new", "third"]);
});

test("a seat that another tab takes is kept, even while this tab's storage is full", () => {
  const items: Record<string, string> = {};
  const storage = browserStorage(items);
  storage.isFull = true;
  rememberTable("mine", { token: "a" });
  items["icetable.tables"] = JSON.stringify({ theirs: { token: "b" } });
  storage.isFull = false;
  rememberTable("mine", { isMuted: true });
  expect(JSON.parse(items["icetable.tables"])).toEqual({
    theirs: { token: "b" },
    mine: { token: "a", isMuted: true },
  });
});
