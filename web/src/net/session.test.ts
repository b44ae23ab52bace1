import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Known, NOTHING_YET, openSession } from "./session";

class FakeSocket {
  static OPEN = 1;
  static all: FakeSocket[] = [];
  readyState = FakeSocket.OPEN;
  sent: { type: string }[] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: string }) => void;
  constructor() {
    FakeSocket.all.push(this);
  }
  send = (text: string) => this.sent.push(JSON.parse(text));
  close() {}
  hear = (reply: object) => this.onmessage?.({ data: JSON.stringify(reply) });
}

const MOVE = { type: "move", revision: 3, move: "flick 90 50" } as const;
const update = (more: object = {}) => ({
  ...{ type: "update", revision: 3, since: 0, events: [], refusal: "", held: [0], view: {} },
  ...more,
});

let known: Known;
let session: ReturnType<typeof openSession>;
const socket = () => FakeSocket.all.at(-1) as FakeSocket;
const moves = () => socket().sent.filter(({ type }) => type === "move");

function reconnect(first: object) {
  socket().onclose?.();
  vi.advanceTimersByTime(1000);
  socket().onopen?.();
  socket().hear(first);
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  vi.stubGlobal("addEventListener", () => {});
  vi.stubGlobal("removeEventListener", () => {});
  known = NOTHING_YET;
  const onChange = (news: Known) => {
    known = news;
  };
  session = openSession({ table: "t", address: "", version: "", onChange });
  socket().onopen?.();
  socket().hear(update());
});

afterEach(() => {
  session.close();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a connection that dies in silence is shown as lost within five seconds", () => {
  vi.advanceTimersByTime(4000);
  expect(known.online).toBe(true);
  vi.advanceTimersByTime(1000);
  expect(known.online).toBe(false);
});

test("a late answer ends the doubt, on the same socket", () => {
  const first = socket();
  vi.advanceTimersByTime(5000);
  first.hear({ type: "pong" });
  expect([known.online, socket()]).toEqual([true, first]);
});

test("a socket that stays silent is replaced", () => {
  const first = socket();
  vi.advanceTimersByTime(12_000);
  expect(socket()).not.toBe(first);
});

test("a move that went into a dead socket is sent again, once", () => {
  session.send(MOVE);
  reconnect(update());
  socket().hear(update());
  expect([moves(), known.unanswered]).toEqual([[MOVE], MOVE]);
  socket().hear(update({ revision: 4 }));
  expect(known.unanswered).toBeNull();
});

test("a move that had arrived is not sent again", () => {
  session.send(MOVE);
  reconnect(update({ revision: 4 }));
  expect([moves(), known.unanswered]).toEqual([[], null]);
});

test("a refusal answers a request", () => {
  session.send(MOVE);
  socket().hear(update({ refusal: "It is not your move." }));
  expect(known.unanswered).toBeNull();
});

test("a hint is asked for again after the server has restarted", () => {
  session.send({ type: "hint", revision: 3 });
  reconnect(update({ hint: null }));
  expect(socket().sent.map(({ type }) => type)).toEqual(["hello", "hint"]);
});

test("an undo takes its step out of the log, and only new steps are animated", () => {
  reconnect(update({ events: [{ step: 0 }, { step: 1 }] }));
  socket().hear(update({ since: 2, events: [{ step: 2 }] }));
  expect([known.log.length, known.liveFrom]).toEqual([3, 2]);
  socket().hear(update({ since: 1 }));
  expect([known.log.length, known.liveFrom]).toEqual([1, 1]);
});

test("a long game's earlier steps are blank until they are asked for", () => {
  reconnect(update({ since: 3, events: [{ step: 3, text: ["late"] }] }));
  expect([known.firstKnown, known.log.map(({ step }) => step)]).toEqual([3, [0, 1, 2, 3]]);
  socket().hear({ type: "earlier", events: [1, 2].map((step) => ({ step, text: ["early"] })) });
  expect(known.log.map(({ text }) => text)).toEqual([[], ["early"], ["early"], ["late"]]);
  expect(known.firstKnown).toBe(1);
});

test("a page that only listens still tells the server that it is there", () => {
  for (let second = 0; second < 10; second++) {
    vi.advanceTimersByTime(1000);
    socket().hear(update());
  }
  expect(socket().sent.map(({ type }) => type)).toEqual(["hello", "ping"]);
});

test("a busy server is tried again, and a missing table is not", () => {
  for (const [type, tries] of [
    ["busy", 1],
    ["missing", 0],
  ] as const) {
    const before = FakeSocket.all.length;
    socket().hear({ type, text: "" });
    socket().onclose?.();
    vi.advanceTimersByTime(2000);
    expect(FakeSocket.all.length - before).toBe(tries);
  }
});
