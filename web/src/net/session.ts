// One page's exchange with a table: what it has been told, and the request that awaits an answer.

import { knownTable, rememberTable } from "../app/storage";
import type * as wire from "../wire";
import type { Reply, Request } from "../wire";
import { keepSocket } from "./socket";

export interface Known {
  update: wire.Update | null;
  notice: wire.Notice | null;
  /** While the game is being compiled, the share of that which is done. */
  compiled: number | null;
  /** By step. Those before `firstKnown` are blank, until the page asks for them. */
  log: wire.VisibleEvent[];
  firstKnown: number;
  /** Since the page last had a table. */
  failedTries: number;
  /** Steps from this one on happened while the page was open, and are animated. */
  liveFrom: number;
  online: boolean;
  /** A request that has had no answer. It is sent again once the connection is back. */
  unanswered: Request | null;
  chat: wire.Line[];
  /** The last line that anyone said while the page was open. */
  said: wire.Line | null;
  /** The last key that this page asked for. */
  seatKey: wire.SeatKey | null;
}

export const NOTHING_YET: Known = {
  update: null,
  notice: null,
  compiled: null,
  log: [],
  firstKnown: 0,
  failedTries: 0,
  liveFrom: 0,
  online: false,
  unanswered: null,
  chat: [],
  said: null,
  seatKey: null,
};

interface Options {
  table: string;
  address: string;
  /** Of this page. If the server has another, the page loads that. */
  version: string;
  onChange(known: Known): void;
}

export function openSession({ table, address, version, onChange }: Options) {
  let known = NOTHING_YET;
  let hasJoined = false;

  function learn(news: Partial<Known>) {
    known = { ...known, ...news };
    onChange(known);
  }

  function greet() {
    const { seatKey = null } = knownTable(table);
    socket.send({ type: "hello", key: seatKey } satisfies wire.Hello);
  }

  function send(request: Request) {
    if (hasJoined) socket.send(request);
    if (isWorthRepeating(request)) learn({ unanswered: request });
  }

  function receiveUpdate(update: wire.Update) {
    if (knownTable(table).seatKey) rememberTable(table, { seatKey: undefined });
    const { unanswered } = known;
    const awaits = unanswered && !update.refusal && stillAwaits(unanswered, update);
    if (awaits && !hasJoined) socket.send(unanswered);
    const news = updated(known, update, hasJoined);
    hasJoined = true;
    socket.settle();
    learn({ ...news, unanswered: awaits ? unanswered : null });
  }

  function receive(reply: Reply) {
    switch (reply.type) {
      case "welcome":
        if (reply.version !== version) location.reload();
        return;
      case "update":
        return receiveUpdate(reply);
      case "said":
        return learn({ said: reply.line, chat: [...known.chat, reply.line], online: true });
      case "chat":
        return learn({ chat: reply.lines });
      case "key":
        return learn({ seatKey: reply, online: true, unanswered: null });
      case "pong":
        if (hasJoined && !known.online) learn({ online: true });
        return;
      case "earlier":
        return learn(withEarlier(known, reply.events));
      case "preparing":
        return learn({ compiled: reply.share });
      default:
        if (reply.type !== "busy") socket.close();
        return learn({ notice: reply });
    }
  }

  const socket = keepSocket(address, {
    onOpen: greet,
    onMessage: (reply) => receive(reply as Reply),
    onDoubt: () => learn({ online: false }),
    onLoss() {
      hasJoined = false;
      learn({ online: false, failedTries: known.failedTries + 1 });
    },
  });
  return { send, close: socket.close };
}

/** The page itself asks again for what it has seen or lacks, and talk is for its moment. */
const isWorthRepeating = ({ type }: Request) => !["seen", "earlier", "say"].includes(type);

/** Whether the table shows no sign of a request, and could still take it. */
function stillAwaits(request: Request, update: wire.Update): boolean {
  const { revision, seats, held, view, clock } = update;
  switch (request.type) {
    case "move":
    case "throw":
    case "undo":
      return request.revision === revision;
    case "hint":
      return request.revision === revision && !update.hint;
    case "resign":
      return held.includes(request.seat) && view.to_move !== null;
    case "again":
      return update.next_table === null;
    case "pause":
      return clock?.may_pause === true && !clock.paused;
    case "pace":
      return request.pace !== update.pace;
    case "allow_hints":
      return seats[request.seat]?.allowed_hints !== request.allowed;
    case "sit":
    case "rename":
      return (
        seats.some(({ status }) => status === "open") &&
        !update.own.some((seat) => seats[seat]?.name === request.name.trim())
      );
    case "bot":
      return ["open", "absent"].includes(seats[request.seat]?.status ?? "");
    case "ready":
      return clock !== null && (clock.paused || held.some((seat) => clock.awaited.includes(seat)));
    case "open":
      return seats[request.seat]?.status !== "open";
    case "key":
      return update.own.includes(request.seat);
    default:
      return false;
  }
}

function updated(old: Known, update: wire.Update, hasJoined: boolean): Partial<Known> {
  const { since, events } = update;
  const isFresh = !hasJoined || String(old.update?.held) !== String(update.held);
  const goesOn = !isFresh && since === old.log.length;
  const kept = isFresh ? Array.from({ length: since }, blankEvent) : old.log.slice(0, since);
  const log = goesOn && !events.length ? old.log : [...kept, ...events];
  // Someone coming or going must not disturb a move that is half made.
  const isSame = old.update && JSON.stringify(old.update.view) === JSON.stringify(update.view);
  return {
    update: { ...update, view: (isSame && old.update?.view) || update.view },
    notice: null,
    compiled: null,
    failedTries: 0,
    log,
    firstKnown: isFresh ? since : Math.min(old.firstKnown, since),
    liveFrom: goesOn ? old.liveFrom : log.length,
    online: true,
  };
}

export const blankEvent = (_: unknown, step: number): wire.VisibleEvent => ({
  ...{ step, turn: 0, by: 0, player: 0, seconds: 0 },
  ...{ text: [], secret: [], seen_by: null, cue: null },
});

function withEarlier({ log, firstKnown }: Known, events: wire.VisibleEvent[]): Partial<Known> {
  const first = firstKnown - events.length;
  if (events[0]?.step !== first) return {};
  return { log: log.toSpliced(first, events.length, ...events), firstKnown: first };
}
