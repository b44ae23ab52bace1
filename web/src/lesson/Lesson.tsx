// A guided first game, on the real board. The server has the script, and judges each move.

import "./lesson.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { kept, useKeptState } from "../app/keptState";
import { tempoOf } from "../app/preferences";
import { useTitle } from "../app/routes";
import { artFor, WithArt } from "../board/art";
import { isFilm, useFilmQueue } from "../board/filmQueue";
import { GameBoard, seatsOf } from "../board/GameBoard";
import { World } from "../board/World";
import { Guide } from "../lobby/Guide";
import { SetupForm } from "../lobby/SetupForm";
import { checkMove, fetchCompiling, fetchLesson, openTable } from "../net/api";
import { playSound } from "../sound/synth";
import { ending, useStepSounds } from "../sound/tableSounds";
import { Announcer } from "../table/Announcer";
import { LastStep } from "../table/Status";
import { Bar, Tool } from "../ui/Bar";
import { Compiling } from "../ui/Compiling";
import { Notice } from "../ui/Notice";
import type { GameCard, LessonPage, Lobby, Lesson as Script, Setup } from "../wire";

/** A learner is given every help that a table can give. */
const SETTINGS = { memory_aid: "true", highlight: "true" };
const PROGRESS_MS = 500;
const AFTER_A_FILM_MS = 900;
const REFUSAL_MS = 6000;

interface Props {
  game: GameCard;
  lobby: Lobby;
}

export function Lesson(props: Props) {
  const { name, title } = props.game;
  const [script, setScript] = useState<Script | Error | null>(null);
  const [share, setShare] = useState<number | null>(null);
  useTitle(`Learn ${title}`);
  useEffect(() => {
    fetchLesson(name).then(setScript, setScript);
  }, [name]);

  useEffect(() => {
    if (script) return;
    const ask = () => fetchCompiling(name).then((found) => setShare(found.share), ignore);
    const timer = setInterval(ask, PROGRESS_MS);
    return () => clearInterval(timer);
  }, [script]);

  if (script instanceof Error) return <Notice text={script.message} />;
  if (!script) return <Compiling share={share} />;
  return (
    <WithArt game={name}>
      <Tutorial {...props} script={script} />
    </WithArt>
  );
}

function Tutorial({ game, lobby, script }: Props & { script: Script }) {
  const { pages, events, names, seat } = script;
  const [keptPage, setAt] = useKeptState("lessonPage", 0);
  const at = Math.min(keptPage, pages.length - 1);
  const [firstStep] = useState(pages[at]?.steps ?? 0);
  const [refusal, setRefusal] = useState("");
  const [panel, setPanel] = useState<"guide" | "setup" | null>(null);
  const [art, tempo, latest] = [artFor(game.name), tempoOf("normal"), pages[at] as LessonPage];
  const told = useMemo(() => events.slice(0, latest.steps), [latest]);
  const liveFrom = Math.max(lastJump(pages, at), firstStep);
  const { update: page, log, film } = useFilmQueue(art, latest, { log: told, liveFrom }, tempo);
  const seats = seatsOf(page.view, names, [seat]);
  const history = { log, seats, secrets: true };
  const isLast = page === pages.at(-1);
  useStepSounds(art, log, liveFrom, seats);

  useEffect(() => {
    if (isLast) playSound(ending("won", art.instrument));
  }, [isLast]);

  function goOn() {
    setRefusal("");
    setAt(Math.max(kept<number>("lessonPage") ?? 0, at + 1));
  }

  useEffect(() => {
    if (latest.words || film) return;
    const { cue = null, seconds = 0 } = told.at(-1) ?? {};
    const wasFilm = isFilm(art, cue, tempo);
    const timer = setTimeout(goOn, wasFilm ? AFTER_A_FILM_MS : 1000 * seconds);
    return () => clearTimeout(timer);
  }, [latest, film === null]);

  useEffect(() => {
    const timer = setTimeout(() => setRefusal(""), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);

  const complain = (error: Error) => setRefusal(error.message);
  const play = (move: string) =>
    checkMove(game.name, { steps: latest.steps, move }).then(goOn, complain);
  const start = (setup: Setup) => openTable(setup).catch(complain);

  return (
    <World game={game.name} class="table lesson" tempo={tempo}>
      <Bar title={`Learn ${game.title}`}>
        <progress value={at} max={pages.length - 1} aria-label="The lesson so far" />
        <Tool icon="help" label="How to play" onClick={() => setPanel("guide")} />
      </Bar>
      <section class={page.awaited ? "status coach mine" : "status coach"}>
        {!page.words && <LastStep {...history} />}
        <p aria-live="polite">
          {refusal && !panel && <span class="refusal">{refusal} </span>}
          {page.words}
        </p>
        {page.words && !page.awaited && (
          <button
            key={at}
            type="button"
            class="button primary"
            ref={focus}
            onClick={isLast ? () => setPanel("setup") : goOn}
          >
            {isLast ? "Play" : "Next"}
          </button>
        )}
      </section>
      <GameBoard
        {...{ seats, tempo, log, liveFrom, film, play }}
        shown={page}
        held={[seat]}
        isOffered={page.awaited !== null}
        settings={SETTINGS}
        advised={page.awaited ?? undefined}
      />
      <Announcer {...history} liveFrom={liveFrom} />
      {panel === "guide" && <Guide game={game} onClose={() => setPanel(null)} />}
      {panel === "setup" && (
        <SetupForm
          {...{ game, lobby }}
          problem={refusal}
          onStart={start}
          onEdit={() => setRefusal("")}
          onClose={() => setPanel(null)}
        />
      )}
    </World>
  );
}

const ignore = () => {};

const focus = (button: HTMLElement | null) => button?.focus();

/** The steps at the last page that did not follow straight on from the one before. */
function lastJump(pages: LessonPage[], at: number): number {
  const jumps = pages.filter(({ steps }, n) => n <= at && pages[n - 1]?.steps !== steps - 1);
  return jumps.at(-1)?.steps ?? 0;
}
