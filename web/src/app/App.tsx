import { useEffect, useState } from "preact/hooks";
import { Lesson } from "../lesson/Lesson";
import { Practice } from "../lesson/Practice";
import { Lobby } from "../lobby/Lobby";
import { fetchLobby, findInSeries } from "../net/api";
import { ReviewPage } from "../review/ReviewPage";
import { Table } from "../table/Table";
import { Notice, SETTING_THE_TABLE } from "../ui/Notice";
import type { Lobby as Catalogue } from "../wire";
import { link, useRoute } from "./routes";
import { knownTable, remember, rememberTable } from "./storage";

export function App() {
  const [lobby, setLobby] = useState<Catalogue | Error | null>(null);
  const [page, id = "", key] = useRoute();

  useEffect(() => {
    fetchLobby().then(setLobby, setLobby);
  }, []);

  useEffect(() => {
    if (page !== "owner") return;
    remember("ownerKey", id);
    location.replace(link("games"));
  }, [page, id]);

  if (lobby === null) return <Notice busy text={SETTING_THE_TABLE} />;
  if (lobby instanceof Error) return <Notice text={lobby.message} />;
  const game = lobby.games.find(({ name }) => name === id);
  switch (page) {
    case "table":
      return <TableOfSeries key={id} id={id} lobby={lobby} />;
    case "join":
    case "seat":
      return <Arrival key={id} id={id} seatKey={key} />;
    case "practice":
      return <Practice game={game} />;
    case "learn":
      return game ? <Lesson key={id} {...{ game, lobby }} /> : <Lobby lobby={lobby} />;
    case "review":
      return <ReviewPage key={id} table={id} lobby={lobby} />;
    default:
      return <Lobby lobby={lobby} chosen={page === "play" ? game : undefined} />;
  }
}

/** A browser that is new to this table may have played at another of its series. */
function TableOfSeries({ id, lobby }: { id: string; lobby: Catalogue }) {
  const [hasLooked, setLooked] = useState(knownTable(id).token !== undefined);
  useEffect(() => {
    const goOn = () => setLooked(true);
    if (!hasLooked) findInSeries(id).then(goOn, goOn);
  }, []);
  return hasLooked ? <Table id={id} lobby={lobby} /> : <Notice busy text={SETTING_THE_TABLE} />;
}

/** An invitation or a private link leads to whichever game its people are playing by now. */
function Arrival({ id, seatKey }: { id: string; seatKey?: string }) {
  const [problem, setProblem] = useState<Error | null>(null);
  useEffect(() => {
    findInSeries(id).then((table) => {
      if (seatKey) rememberTable(table, { seatKey });
      location.replace(link("table", table));
    }, setProblem);
  }, [id, seatKey]);
  return <Notice busy={!problem} text={problem?.message ?? SETTING_THE_TABLE} />;
}
