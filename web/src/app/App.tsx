import { useEffect, useState } from "preact/hooks";
import { noteFolders } from "../board/art";
import { EventPage } from "../club/EventPage";
import { NewEvent } from "../club/NewEvent";
import { Projector } from "../club/Projector";
import { Lesson } from "../lesson/Lesson";
import { Practice } from "../lesson/Practice";
import { Lobby } from "../lobby/Lobby";
import { fetchLatest, fetchLobby } from "../net/api";
import { OwnerPage } from "../owner/OwnerPage";
import { OpenLink } from "../player/OpenLink";
import { ProfilePage } from "../player/ProfilePage";
import { DailyPage } from "../puzzles/DailyPage";
import { PuzzlePage } from "../puzzles/PuzzlePage";
import { NextPuzzle, PuzzlesPage } from "../puzzles/PuzzlesPage";
import { ReviewPage } from "../review/ReviewPage";
import { Table } from "../table/Table";
import { Notice, SETTING_THE_TABLE } from "../ui/Notice";
import type { Lobby as Catalogue } from "../wire";
import { meetServer } from "./me";
import { link, useRoute } from "./routes";
import { remember, rememberTable } from "./storage";

export function App() {
  const [lobby, setLobby] = useState<Catalogue | Error | null>(null);
  const [page, id = "", key] = useRoute();

  useEffect(() => {
    Promise.all([fetchLobby(), meetServer()]).then(([found]) => {
      noteFolders(found.games);
      setLobby(found);
    }, setLobby);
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
      return <Table key={id} id={id} lobby={lobby} />;
    case "join":
    case "seat":
      return <Arrival key={id} id={id} seatKey={key} />;
    case "practice":
      return <Practice game={game} />;
    case "learn":
      return game ? <Lesson key={id} {...{ game, lobby }} /> : <Lobby lobby={lobby} />;
    case "review":
      return <ReviewPage key={id} table={id} lobby={lobby} />;
    case "me":
      return <OpenLink key={id} linkKey={id} />;
    case "profile":
      return <ProfilePage key="own" lobby={lobby} handle="" chosen={id} />;
    case "player":
      return <ProfilePage key={id} lobby={lobby} handle={id} chosen={key} />;
    case "club":
      return id ? (
        <EventPage key={id} {...{ id, lobby }} recoveryKey={key} />
      ) : (
        <NewEvent lobby={lobby} />
      );
    case "projector":
      return <Projector key={id} {...{ id, lobby }} />;
    case "puzzles":
      return id ? (
        <NextPuzzle key={`${id} ${key}`} game={id} theme={key} />
      ) : (
        <PuzzlesPage lobby={lobby} />
      );
    case "puzzle":
      return <PuzzlePage key={id} {...{ id, lobby }} theme={key} />;
    case "daily":
      return <DailyPage key={`${id} ${key}`} lobby={lobby} game={id} day={key} />;
    case "server":
      return <OwnerPage lobby={lobby} />;
    default:
      return <Lobby lobby={lobby} chosen={page === "play" ? game : undefined} />;
  }
}

/** An invitation or a seat's link leads to whichever game its people are playing by now. */
function Arrival({ id, seatKey }: { id: string; seatKey?: string }) {
  const [problem, setProblem] = useState<Error | null>(null);
  useEffect(() => {
    fetchLatest(id).then((table) => {
      if (seatKey) rememberTable(table, { seatKey });
      location.replace(link("table", table));
    }, setProblem);
  }, [id, seatKey]);
  return <Notice busy={!problem} text={problem?.message ?? SETTING_THE_TABLE} />;
}
