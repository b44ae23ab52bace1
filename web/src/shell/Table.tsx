import "./table.css";
import { useEffect, useState } from "preact/hooks";
import type { GameCard, Lobby, Update } from "../wire";
import { Clock, Halt } from "./Clock";
import { type Connection, useConnection } from "./connection";
import { Dialog } from "./Dialog";
import { EndScreen } from "./EndScreen";
import { Guide } from "./Guide";
import { artOf, type GameArt, SEAT_COLOURS, type Seat } from "./game";
import { Icon, type IconName } from "./Icon";
import { Log } from "./Log";
import { NextSecret } from "./LookAway";
import { knownTable, rememberTable } from "./memory";
import { Notice } from "./Notice";
import { Settings, tempoOf } from "./Settings";
import { Stage } from "./Stage";
import { Status } from "./Status";
import { useSuspense } from "./suspense";

const LAST_MOVE_MS = 1500;
const RECENT_STEPS = 40;

export function Table({ id, lobby }: { id: string; lobby: Lobby }) {
  const connection = useConnection(id);
  const { update, notice } = connection;

  useEffect(() => {
    if (!knownTable(id).token) return;
    if (notice?.type === "failed") rememberTable(id, { over: true });
    if (!update) return;
    const players = update.seats.map((seat) => seat.name);
    rememberTable(id, { players, over: update.view.to_move === null, playedAt: Date.now() });
  }, [id, update, notice]);

  if (notice?.type === "failed") return <Notice text={notice.text} />;
  if (!update) return <Notice busy text={notice?.text ?? "Setting the table…"} />;
  const game = lobby.games.find(({ name }) => name === update.view.game);
  const art = artOf(update.view.game);
  if (!game || !art) return <Notice text="This page has no board for that game." />;
  return <Frame {...{ id, game, art, update, connection }} />;
}

interface FrameProps {
  id: string;
  game: GameCard;
  art: GameArt<unknown, unknown>;
  update: Update;
  connection: Connection;
}

type Panel = "guide" | "log" | "settings" | "end";

function Frame({ id, game, art, update: latest, connection }: FrameProps) {
  const { liveFrom, online, send } = connection;
  const tempo = tempoOf(latest.pace);
  const { update, log, film } = useSuspense(art, latest, connection, tempo);
  const { view } = update;
  const [panel, setPanel] = useState<Panel | null>(null);
  const [answered, setAnswered] = useState<Update | null>(null);
  const over = view.to_move === null;
  const seats: Seat[] = update.seats.map(({ name }, seat) => ({
    name,
    colour: art.seatColour?.(view.board, seat) ?? SEAT_COLOURS[seat] ?? "grey",
  }));
  const cues = log
    .slice(Math.max(liveFrom, log.length - RECENT_STEPS))
    .flatMap(({ cue, step }) => (cue ? [{ ...cue, step }] : []));
  const { held, settings, clock } = update;
  const halted = clock !== null && !over && (clock.paused || clock.awaited.length > 0);
  const story = {
    log: halted ? [] : log,
    seats,
    secrets: held.length === 1 && settings.memory_aid !== "false",
  };
  const mayStop = held.length > 0 && !halted;
  const close = () => setPanel(null);

  useEffect(() => {
    document.title = `${game.title} · icetable`;
  }, [game]);

  useEffect(() => {
    if (!over) return;
    const timer = setTimeout(() => setPanel("end"), LAST_MOVE_MS * tempo);
    return () => clearTimeout(timer);
  }, [over]);

  function play(move: string) {
    if (answered === update) return; // a second answer would only be refused
    setAnswered(update);
    send({ type: "move", revision: update.revision, move });
  }

  function leave() {
    if (mayStop && clock?.may_pause) send({ type: "pause" });
    location.hash = "#games";
  }

  const tool = (name: Panel, icon: IconName, label: string) => (
    <button
      type="button"
      class={`tool for-${name}`}
      aria-label={label}
      onClick={() => setPanel(name)}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );

  return (
    <main class="table" style={{ "--tempo": tempo }}>
      <header class="bar">
        <button type="button" class="tool" aria-label="Games" onClick={leave}>
          <Icon name="back" />
          <span>Games</span>
        </button>
        <h1>{game.title}</h1>
        {clock && <Clock {...{ clock, send, mayStop }} ticking={online} />}
        {tool("guide", "help", "How to play")}
        {tool("log", "log", "Log")}
        {tool("settings", "settings", "Settings")}
      </header>
      <Status {...story} {...{ update, online, halted }} onResult={() => setPanel("end")} />
      {halted ? (
        <Halt {...{ update, clock, send }} />
      ) : (
        <Stage fluid={art.fluid}>
          {(space) => (
            <art.Board
              {...{ seats, held, settings, over, space, tempo, cues, log, film, play }}
              board={view.board}
              cue={cues.at(-1) ?? null}
              toMove={view.prompt ? view.to_move : null}
            />
          )}
        </Stage>
      )}
      {held.length > 1 && !over && art.Secret && <NextSecret {...{ id, log, seats, art }} />}
      <aside class="side">
        <h2>What happened</h2>
        <Log {...story} />
      </aside>
      {panel === "guide" && <Guide game={game} onClose={close} />}
      {panel === "log" && (
        <Dialog title="What happened" onClose={close}>
          <Log {...story} />
        </Dialog>
      )}
      {panel === "settings" && <Settings {...{ id, send }} update={latest} onClose={close} />}
      {panel === "end" && <EndScreen {...{ id, update, log, seats, art }} onClose={close} />}
    </main>
  );
}
