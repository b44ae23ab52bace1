import "./table.css";
import { useEffect, useState } from "preact/hooks";
import { tempoOf } from "../app/preferences";
import { useTitle } from "../app/routes";
import { rememberTable } from "../app/storage";
import { useFilmQueue } from "../board/filmQueue";
import { artFor, GameBoard, seatsOf } from "../board/GameBoard";
import { type Connection, useConnection } from "../net/connection";
import { Bar, Tool } from "../ui/Bar";
import { Notice, SETTING_THE_TABLE } from "../ui/Notice";
import { headline } from "../ui/words";
import type { GameCard, Lobby, Update } from "../wire";
import { Announcer } from "./Announcer";
import { Clock, Halt } from "./Clock";
import { type Panel, Panels } from "./dialogs/Panels";
import { Log } from "./Log";
import { Bubble, hasGone, Players } from "./Players";
import { NextSecret } from "./Secrets";
import { Status } from "./Status";
import { useChime, useSounds } from "./sounds";
import { WaitingRoom } from "./WaitingRoom";

const LAST_MOVE_MS = 1500;

export function Table({ id, lobby }: { id: string; lobby: Lobby }) {
  const connection = useConnection(id, lobby.version);
  const { update, notice } = connection;

  useEffect(() => {
    // The token stays: the server may only have been started on the wrong folder.
    if (notice?.type === "missing") rememberTable(id, { players: undefined });
    if (!update || notice || !(update.hosts || update.own.length)) return;
    const { view, seats } = update;
    rememberTable(id, {
      game: view.game,
      players: seats.map((seat) => seat.name),
      result: view.to_move === null ? headline(update) : "",
      playedAt: Date.now(),
    });
  }, [id, update, notice]);

  if (notice && notice.type !== "preparing") return <Notice text={notice.text} />;
  if (!update) return <Notice busy text={notice?.text ?? SETTING_THE_TABLE} />;
  const game = lobby.games.find(({ name }) => name === update.view.game);
  if (!game) return <Notice text="This page does not know that game. Reload it." />;
  return <Seated {...{ id, lobby, game, update, connection }} />;
}

export interface TableProps {
  id: string;
  lobby: Lobby;
  game: GameCard;
  update: Update;
  connection: Connection;
}

function Seated(props: TableProps) {
  const { id, game, update: latest, connection } = props;
  const { liveFrom, online, send } = connection;
  const [art, tempo] = [artFor(game.name), tempoOf(latest.pace)];
  const { update, log, film } = useFilmQueue(art, latest, connection, tempo);
  const { view, held, settings, clock } = update;
  const [panel, setPanel] = useState<Panel | null>(null);
  const [answered, setAnswered] = useState<Update | null>(null);
  const over = view.to_move === null;
  const seats = seatsOf(
    view,
    update.seats.map(({ name }) => name),
  );
  const gathering = update.seats.some(({ presence }) => presence === "open");
  const halted = clock !== null && !over && (clock.paused || clock.awaited.length > 0);
  const mine = online && !halted && !gathering && held.includes(view.to_move ?? -1);
  const story = {
    log: halted ? [] : log,
    seats,
    secrets: held.length === 1 && settings.memory_aid !== "false",
  };
  const mayStop = held.length > 0 && !halted;
  const isSocial =
    update.watching > 0 || update.seats.some(({ bot }, seat) => !bot && !update.own.includes(seat));
  const isCalled = mine || (!gathering && held.some((seat) => clock?.awaited.includes(seat)));

  useTitle(isCalled ? `● Your move · ${game.title}` : game.title);
  useSounds(log, liveFrom, over);
  useChime(isSocial && !over && !gathering && held.includes(view.player));

  useEffect(() => {
    if (!over) return;
    const timer = setTimeout(() => setPanel("end"), LAST_MOVE_MS * tempo);
    return () => clearTimeout(timer);
  }, [over, update.next_table]);

  function play(move: string) {
    if (answered === update) return; // a second answer would only be refused
    setAnswered(update);
    send({ type: "move", revision: update.revision, move });
  }

  return (
    <main class="table" style={{ "--tempo": tempo }}>
      <Bar
        title={game.title}
        onLeave={() => mayStop && clock?.may_pause && send({ type: "pause" })}
      >
        {clock && !gathering && <Clock {...{ clock, send, mayStop }} ticking={online} />}
        {held.length > 0 && !over && !gathering && <Aids {...{ update, send, mine }} />}
        {isSocial && !gathering && (
          <Tool
            icon="friends"
            label="Players"
            alert={update.seats.some(hasGone)}
            onClick={() => setPanel("company")}
          />
        )}
        <Tool icon="help" label="How to play" onClick={() => setPanel("guide")} />
        <Tool icon="menu" label="Menu" onClick={() => setPanel("menu")} />
      </Bar>
      <Status
        {...story}
        {...{ update, online, mine, gathering, halted }}
        onResult={() => setPanel("end")}
        onAbsence={() => setPanel("company")}
      />
      {gathering ? (
        <WaitingRoom {...props} seats={seats} />
      ) : halted ? (
        <Halt {...{ update, clock, send }} />
      ) : (
        <GameBoard
          {...{ seats, held, settings, tempo, log, liveFrom, film, play }}
          shown={update}
          advised={update.hint?.move}
        />
      )}
      <Bubble said={connection.said} seats={seats} />
      <Announcer {...story} secrets={held.length === 1} liveFrom={liveFrom} />
      {held.length > 1 && !over && art.Secret && <NextSecret {...{ id, log, seats, art }} />}
      <aside class="side">
        {isSocial && !gathering && <Players {...{ update, seats, send }} phrases={game.phrases} />}
        <h2>What happened</h2>
        <Log {...story} />
      </aside>
      <Panels {...props} {...{ story, panel, setPanel }} />
    </main>
  );
}

function Aids({
  update,
  send,
  mine,
}: Pick<Connection, "send"> & { update: Update; mine: boolean }) {
  const { revision, held, seats, view, hint, refusal } = update;
  const [askedAt, setAskedAt] = useState(-1);
  function ask() {
    setAskedAt(revision);
    send({ type: "hint", revision });
  }
  return (
    <>
      <Tool
        icon="undo"
        label="Undo"
        idle={!update.may_undo}
        onClick={() => send({ type: "undo", revision })}
      />
      {held.some((seat) => seats[seat]?.may_hint) && (
        <Tool
          icon="hint"
          label="Hint"
          idle={!mine || !seats[view.to_move ?? -1]?.may_hint}
          busy={askedAt === revision && !hint && !refusal}
          onClick={ask}
        />
      )}
    </>
  );
}
