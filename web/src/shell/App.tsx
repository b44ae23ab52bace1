import { useEffect, useState } from "preact/hooks";
import type { Lobby as Catalogue } from "../wire";
import { fetchLobby, practiceInAddress, tableInAddress } from "./api";
import { Lobby } from "./Lobby";
import { Notice } from "./Notice";
import { Practice } from "./Practice";
import { Table } from "./Table";

export function App() {
  const [lobby, setLobby] = useState<Catalogue | Error | null>(null);
  const [table, setTable] = useState(tableInAddress);
  const [practice, setPractice] = useState(practiceInAddress);

  useEffect(() => {
    fetchLobby().then(setLobby, setLobby);
    addEventListener("hashchange", () => setTable(tableInAddress()));
    addEventListener("hashchange", () => setPractice(practiceInAddress()));
  }, []);

  if (lobby === null) return <Notice busy text="Setting the table…" />;
  if (lobby instanceof Error) return <Notice text={lobby.message} />;
  if (practice) return <Practice game={lobby.games.find(({ name }) => name === practice)} />;
  return table ? <Table key={table} id={table} lobby={lobby} /> : <Lobby lobby={lobby} />;
}
