import { useEffect, useState } from "preact/hooks";
import type { Lobby as Catalogue } from "../wire";
import { fetchLobby, tableInAddress } from "./api";
import { Lobby } from "./Lobby";
import { Notice } from "./Notice";
import { Table } from "./Table";

export function App() {
  const [lobby, setLobby] = useState<Catalogue | Error | null>(null);
  const [table, setTable] = useState(tableInAddress);

  useEffect(() => {
    fetchLobby().then(setLobby, setLobby);
    addEventListener("hashchange", () => setTable(tableInAddress()));
  }, []);

  if (lobby === null) return <Notice busy text="Setting the table…" />;
  if (lobby instanceof Error) return <Notice text={lobby.message} />;
  return table ? <Table key={table} id={table} lobby={lobby} /> : <Lobby lobby={lobby} />;
}
