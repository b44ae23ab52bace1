import "./table.css";
import { useCallback, useEffect, useState } from "preact/hooks";
import { tempoOf } from "../app/preferences";
import { useTitle } from "../app/routes";
import { knownTable, recall, remember } from "../app/storage";
import { artFor, WithArt } from "../board/art";
import { useFilmQueue } from "../board/filmQueue";
import { GameBoard, seatsOf } from "../board/GameBoard";
import { World } from "../board/World";
import { CueSource } from "../board/wholeCue";
import { FollowEvent } from "../club/OwnPart";
import { fetchCue, hideTable } from "../net/api";
import { useConnection } from "../net/useConnection";
import { useChime, useStepSounds } from "../sound/tableSounds";
import { Bar, Tool } from "../ui/Bar";
import { Compiling } from "../ui/Compiling";
import { Notice } from "../ui/Notice";
import type { Lobby } from "../wire";
import { Aids } from "./Aids";
import { Announcer } from "./Announcer";
import { Bubble, Chat, useChat } from "./Chat";
import { Clock, Halt, usePauseWhenHidden } from "./Clock";
import { RecordLink } from "./dialogs/Menu";
import { Panels } from "./dialogs/Panels";
import { Confetti } from "./end/Confetti";
import { EndPanel } from "./end/EndPanel";
import { useEnding } from "./end/useEnding";
import { Log } from "./Log";
import { hasGone, isCompetitive, Players } from "./Players";
import type { Panel, TableProps } from "./props";
import { Cover, UnseenSecret, useHandOver, usePrivateHint } from "./Secrets";
import { SinceYouLeft } from "./SinceYouLeft";
import { moverOf, Status } from "./Status";
import { useTimeLeft } from "./timeLeft";
import { WaitingRoom } from "./WaitingRoom";

const TRIES_BEFORE_ADVICE = 3;
const NO_SOCKET =
  "The table’s connection does not open, and the page keeps trying. The server may have stopped, or a proxy on the way may not pass WebSockets on.";

export function Table({ id, lobby }: { id: string; lobby: Lobby }) {
  const connection = useConnection(id, lobby.version);
  const { update, notice } = connection;
  const cueSource = useCallback((step: number) => fetchCue(id, step), [id]);

  useEffect(() => {
    if (knownTable(id).isHidden) hideTable(id, false).catch(console.warn);
  }, []);

  if (notice?.type === "archived") {
    return (
      <Notice text={notice.text}>
        <RecordLink id={id} />
      </Notice>
    );
  }
  if (notice) return <Notice busy={notice.type === "busy"} text={notice.text} />;
  if (!update && connection.failedTries >= TRIES_BEFORE_ADVICE) return <Notice text={NO_SOCKET} />;
  if (!update) return <Compiling share={connection.compiled} />;
  const game = lobby.games.find(({ name }) => name === update.view.game);
  if (!game) return <Notice text="This page does not know that game. Reload it." />;
  return (
    <CueSource.Provider value={cueSource}>
      <WithArt game={game.name}>
        <Seated {...{ id, lobby, game, update, connection }} />
      </WithArt>
    </CueSource.Provider>
  );
}

function Seated(props: TableProps) {
  const { id, game, update: latest, connection } = props;
  const { liveFrom, firstKnown, online, unanswered, send } = connection;
  const askEarlier = () => send({ type: "earlier", before: firstKnown });
  const [art, tempo] = [artFor(game.name), tempoOf(latest.pace)];
  const { update, log, film } = useFilmQueue(art, latest, connection, tempo);
  const { view, held, settings, clock, unseen_secret } = update;
  const [panel, setPanel] = useState<Panel | null>(null);
  const handOver = useHandOver(id, update);
  const { hint, ...hintCover } = usePrivateHint(update);
  const over = view.to_move === null;
  const seats = seatsOf(
    view,
    update.seats.map(({ label }) => label),
    update.own,
    update.seats.map(({ level }) => level),
  );
  const hasOpenSeat = update.seats.some(({ status }) => status === "open");
  const halted = clock !== null && !over && (clock.paused || clock.awaited.length > 0);
  const mine = online && !halted && !hasOpenSeat && held.includes(moverOf(update) ?? -1);
  const isAlone = held.length === 1 && !handOver.isCovered;
  const history = {
    log: halted ? [] : log,
    seats,
    secrets: isAlone && settings.memory_aid !== "false",
    onEarlier: firstKnown > 0 && !halted ? askEarlier : undefined,
  };
  const hasHouseRules = Object.keys(update.house_rules).length > 0;
  const mayStop = held.length > 0 && !halted;
  const isSocial = update.watching > 0 || update.seats.filter(({ bot }) => !bot).length > 1;
  const hasRemotePlayer = update.seats.some(({ bot }, seat) => !bot && !update.own.includes(seat));
  const isCalled = mine || (!hasOpenSeat && held.some((seat) => clock?.awaited.includes(seat)));
  const ending = useEnding(update, log.length > liveFrom, tempo);
  const [side, setSide] = useState(recall("sidePanel"));
  const showsSide = side === "auto" ? hasRemotePlayer || update.watching > 0 : side === "open";
  const [aside, setAside] = useState("");
  const secondsLeft = useTimeLeft(latest);
  const chat = useChat(id, connection.chat, update.own);
  const people = (
    <Players {...{ update, seats, send, secondsLeft }}>
      <Chat {...props} {...{ chat, seats }} onPhrase={() => setPanel(null)} />
    </Players>
  );
  const nameOf = (seat: number | null | undefined) => seats[seat ?? -1]?.name ?? "";

  useTitle(isCalled ? `● Your move · ${game.title}` : game.title);
  useStepSounds(art, log, liveFrom, seats);
  useChime(hasRemotePlayer && !over && !hasOpenSeat && held.includes(view.player));
  usePauseWhenHidden(mayStop && clock?.may_pause === true, send);

  useEffect(() => {
    if (over && art.Highlights && firstKnown > 0 && online) askEarlier();
  }, [over, firstKnown, online]);

  function play(move: string) {
    // A second answer would only be refused.
    if (unanswered?.type !== "move") send({ type: "move", revision: update.revision, move });
  }

  function throwDice() {
    if (unanswered?.type !== "throw") send({ type: "throw", revision: update.revision });
  }

  function toggleSide() {
    remember("sidePanel", showsSide ? "closed" : "open");
    setSide(recall("sidePanel"));
  }

  const look = `table live ${showsSide ? "with-side" : ""} ${ending.isOpen ? "ended" : ""}`;
  return (
    <World game={game.name} class={look} tempo={tempo}>
      <Bar title={game.title} event={update.event}>
        {(update.is_rated || update.daily) && <b class="tag">{update.daily ? "Daily" : "Rated"}</b>}
        {clock && !hasOpenSeat && <Clock {...{ clock, send, mayStop }} />}
        {held.length > 0 && !over && !hasOpenSeat && !isCompetitive(update) && (
          <Aids
            {...{ update, send, unanswered, mine }}
            onAsk={hintCover.ask}
            onAskOthers={() => setPanel("players")}
          />
        )}
        {isSocial && !hasOpenSeat && (
          <Tool
            icon="friends"
            label={update.has_chat ? "Players and chat" : "Players"}
            alert={(!update.days_a_turn && update.seats.some(hasGone)) || chat.hasUnread}
            onClick={() => setPanel("players")}
          />
        )}
        <Tool icon="log" label="Log" pressed={showsSide} onClick={toggleSide} />
        <Tool
          icon="help"
          label={hasHouseRules ? "House rules, and how to play" : "How to play"}
          alert={hasHouseRules}
          onClick={() => setPanel("guide")}
        />
        <Tool icon="menu" label="Menu" onClick={() => setPanel("menu")} />
      </Bar>
      <Status
        {...history}
        {...{ update, hint, online, mine, hasOpenSeat, halted, aside, secondsLeft }}
        isSending={unanswered !== null}
        onResult={() => ending.setOpen(true)}
        onAbsence={() => setPanel("players")}
        onHideHint={hintCover.hide}
      />
      {hasOpenSeat ? (
        <WaitingRoom {...props} seats={seats} />
      ) : halted ? (
        <Halt {...{ update, clock, send }} />
      ) : handOver.isCovered ? (
        <Cover name={update.seats[held[0] ?? 0]?.name ?? ""} onShow={handOver.uncover} />
      ) : (
        <GameBoard
          {...{ seats, held, settings, tempo, log, liveFrom, film, play }}
          shown={update}
          advised={hint?.move}
          throwDice={mine && update.thrower !== null ? throwDice : undefined}
          concede={held.length > 0 && !over ? () => setPanel("resign") : undefined}
          onAside={setAside}
        />
      )}
      <Bubble said={chat.isMuted ? null : connection.said} seats={seats} />
      {update.days_a_turn > 0 && held.length > 0 && (
        <SinceYouLeft {...{ id, update }} {...history} />
      )}
      {update.event && <FollowEvent id={update.event} />}
      <Announcer {...history} secrets={isAlone} liveFrom={liveFrom} />
      {hintCover.needsCover && <Cover name={nameOf(view.to_move)} onShow={hintCover.show} />}
      {unseen_secret && !handOver.isCovered && (
        <UnseenSecret
          key={`${unseen_secret.step} ${unseen_secret.seen_by}`}
          event={unseen_secret}
          {...{ update, seats, art, send, liveFrom, online }}
        />
      )}
      <aside class="side">
        {isSocial && !hasOpenSeat && people}
        <h2>What happened</h2>
        <Log {...history} isShown={showsSide} />
      </aside>
      {ending.isOpen && (
        <EndPanel {...props} {...{ log, seats }} onClose={() => ending.setOpen(false)} />
      )}
      {ending.isCelebrated && <Confetti />}
      <Panels {...props} {...{ history, people, panel, setPanel }} />
    </World>
  );
}
