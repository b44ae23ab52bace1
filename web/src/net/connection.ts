import { useEffect, useRef, useState } from "preact/hooks";
import { knownTable, rememberTable } from "../app/storage";
import type * as wire from "../wire";
import { socketAddress } from "./api";
import { keepSocket } from "./socket";

export type Request =
  | (wire.Move | wire.Undo | wire.AskHint | wire.Sit | wire.ForSeat | wire.AllowHints)
  | (wire.Say | wire.PlayAgain | wire.SetPace | wire.Ready | wire.Pause);
type Message = wire.Update | wire.Welcome | wire.Said | wire.SeatKey | wire.Pong | wire.Notice;

export type Send = (request: Request) => void;

interface Known {
  update: wire.Update | null;
  notice: wire.Notice | null;
  log: wire.VisibleEvent[];
  /** Steps from this one on happened while the page was open, and are animated. */
  liveFrom: number;
  online: boolean;
  /** The last phrase that anyone said. */
  said: wire.Said | null;
  /** The last key that this page asked for. */
  seatKey: wire.SeatKey | null;
}

export type Connection = Known & { send: Send };

const NOTHING_YET: Known = {
  update: null,
  notice: null,
  log: [],
  liveFrom: 0,
  online: false,
  said: null,
  seatKey: null,
};

/** Follow a table. After a dropped connection it joins again, and is sent everything anew. */
export function useConnection(table: string, version: string): Connection {
  const socket = useRef<ReturnType<typeof keepSocket> | null>(null);
  const [known, setKnown] = useState(NOTHING_YET);

  useEffect(() => {
    const learn = (news: Partial<Known>) => setKnown((old) => ({ ...old, ...news }));

    function greet() {
      const { token = null, seatKey = null } = knownTable(table);
      kept.send({ type: "hello", token, key: seatKey } satisfies wire.Hello);
    }

    function receive(message: Message) {
      switch (message.type) {
        case "welcome":
          if (message.token) rememberTable(table, { token: message.token });
          if (message.version !== version) location.reload();
          return;
        case "update":
          if (knownTable(table).seatKey) rememberTable(table, { seatKey: undefined });
          return setKnown((old) => updated(old, message));
        case "said":
          return learn({ said: message });
        case "key":
          return learn({ seatKey: message });
        case "pong":
          return;
        default:
          if (message.type !== "preparing") kept.close();
          return learn({ notice: message });
      }
    }

    const kept = keepSocket(socketAddress(table), {
      onOpen: greet,
      onMessage: (message) => receive(message as Message),
      onLoss: () => learn({ online: false }),
    });
    socket.current = kept;
    return kept.close;
  }, [table, version]);

  return { ...known, send: (request) => known.online && socket.current?.send(request) };
}

function updated(old: Known, update: wire.Update): Known {
  const { since, events } = update;
  const goesOn = old.online && since === old.log.length;
  const log = goesOn && !events.length ? old.log : [...old.log.slice(0, since), ...events];
  // Someone coming or going must not disturb a move that is half made.
  const isSame = old.update && JSON.stringify(old.update.view) === JSON.stringify(update.view);
  return {
    ...old,
    update: { ...update, view: (isSame && old.update?.view) || update.view },
    notice: null,
    log,
    liveFrom: goesOn ? old.liveFrom : log.length,
    online: true,
  };
}
