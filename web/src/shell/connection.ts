import { useEffect, useRef, useState } from "preact/hooks";
import type { Hello, Move, Notice, Pause, Ready, SetPace, Sighting, Update } from "../wire";
import { socketAddress } from "./api";
import { knownTable } from "./memory";

const RETRY_MS = 1000;

export type Request = Move | SetPace | Ready | Pause;

export interface Connection {
  update: Update | null;
  notice: Notice | null;
  log: Sighting[];
  /** Steps from this one on happened while the page was open, and are animated. */
  liveFrom: number;
  online: boolean;
  send(request: Request): void;
}

/** Follow a table. After a dropped connection it joins again, and is sent everything anew. */
export function useConnection(table: string): Connection {
  const socket = useRef<WebSocket | null>(null);
  const [known, setKnown] = useState<Omit<Connection, "send">>({
    update: null,
    notice: null,
    log: [],
    liveFrom: 0,
    online: false,
  });

  useEffect(() => {
    let wanted = true;

    function receive(message: Update | Notice) {
      if (message.type === "failed") wanted = false;
      setKnown((old) => {
        if (message.type !== "update") return { ...old, notice: message };
        const log = old.online ? [...old.log, ...message.events] : message.events;
        const liveFrom = old.online ? old.liveFrom : log.length;
        return { update: message, notice: null, log, liveFrom, online: true };
      });
    }

    function connect() {
      if (!wanted) return;
      const opened = new WebSocket(socketAddress(table));
      const hello: Hello = { type: "hello", token: knownTable(table).token ?? null };
      opened.onopen = () => opened.send(JSON.stringify(hello));
      opened.onmessage = (event) => receive(JSON.parse(event.data));
      opened.onclose = () => {
        setKnown((old) => ({ ...old, online: false }));
        setTimeout(connect, RETRY_MS);
      };
      socket.current = opened;
    }

    connect();
    return () => {
      wanted = false;
      socket.current?.close();
    };
  }, [table]);

  const send = (request: Request) => known.online && socket.current?.send(JSON.stringify(request));
  return { ...known, send };
}
