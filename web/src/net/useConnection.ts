import { useEffect, useRef, useState } from "preact/hooks";
import type { Request } from "../wire";
import { socketAddress } from "./api";
import { type Known, NOTHING_YET, openSession } from "./session";

export type Send = (request: Request) => void;
export type Connection = Known & { send: Send };

/** Follow a table. After a dropped connection it joins again, and is sent everything anew. */
export function useConnection(table: string, version: string): Connection {
  const session = useRef<ReturnType<typeof openSession> | null>(null);
  const [known, setKnown] = useState(NOTHING_YET);

  useEffect(() => {
    const address = socketAddress(table);
    session.current = openSession({ table, address, version, onChange: setKnown });
    return session.current.close;
  }, [table, version]);

  return { ...known, send: (request) => session.current?.send(request) };
}
