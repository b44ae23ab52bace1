// One puzzle, on its game's own board. The server has the answer, and judges each try.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { tempoOf } from "../app/preferences";
import { go, link, useTitle } from "../app/routes";
import { artFor, WithArt } from "../board/art";
import { isFilm } from "../board/filmQueue";
import { seatsOf } from "../board/GameBoard";
import { World } from "../board/World";
import { Guide } from "../lobby/Guide";
import { titleOf } from "../lobby/titles";
import { fetchPuzzle } from "../net/puzzles";
import { blankEvent } from "../net/session";
import { ReviewBoard } from "../review/ReviewBoard";
import { playSound } from "../sound/synth";
import { ending } from "../sound/tableSounds";
import { Announcer } from "../table/Announcer";
import { Share } from "../table/dialogs/Share";
import { Log } from "../table/Log";
import { LastStep } from "../table/Status";
import { Bar, Tool } from "../ui/Bar";
import { Dialog } from "../ui/Dialog";
import { Notice, SETTING_THE_TABLE } from "../ui/Notice";
import { RatingChange, ratingText } from "../ui/Rating";
import { Sentence } from "../ui/Sentence";
import type { Lobby, PuzzleView, VisibleEvent } from "../wire";
import { OWN_MISTAKES } from "./useToday";
import { type Shown, useTries } from "./useTries";

const LONGEST_STEP_SECONDS = 1.1;

interface Props {
  lobby: Lobby;
  /** That the next puzzle is to have too. */
  theme?: string;
}

export function PuzzlePage({ id, ...props }: Props & { id: string }) {
  const [puzzle, setPuzzle] = useState<PuzzleView | Error | null>(null);
  useEffect(() => {
    fetchPuzzle(id).then(setPuzzle, setPuzzle);
  }, []);
  if (puzzle instanceof Error) return <Notice text={puzzle.message} />;
  if (!puzzle) return <Notice busy text={SETTING_THE_TABLE} />;
  return (
    <WithArt game={puzzle.game}>
      <Solving {...props} puzzle={puzzle} />
    </WithArt>
  );
}

/** How many of a try's steps are on the board. They come one by one, or a film's all at once. */
function useStepByStep(shown: Shown | null, hasFilm: boolean, tempo: number): number {
  const [reached, setReached] = useState<[Shown | null, number]>([null, 0]);
  const events = shown?.tried.events ?? [];
  const first = hasFilm ? events.length : Math.min((shown?.newFrom ?? 0) + 1, events.length);
  const count = reached[0] === shown ? reached[1] : first;
  useEffect(() => {
    if (count >= events.length) return;
    const seconds = Math.min(events[count - 1]?.seconds ?? 0, LONGEST_STEP_SECONDS);
    const timer = setTimeout(() => setReached([shown, count + 1]), 1000 * seconds * (tempo || 1));
    return () => clearTimeout(timer);
  }, [shown, count]);
  return count;
}

function Solving({ lobby, puzzle, theme }: Props & { puzzle: PuzzleView }) {
  const { id, game, seat, names, steps, events: past, is_own_mistake: isOwn } = puzzle;
  const { shown, answer, rated, isBusy, problem, play, restart, giveUp } = useTries(id);
  const [panel, setPanel] = useState<"guide" | "log" | "link" | null>(null);
  const [filmed, setFilmed] = useState<Shown | null>(null);
  const [art, tempo, title] = [artFor(game), tempoOf("normal"), titleOf(lobby, game)];
  const tried = shown?.tried;
  const hasFilm = tried?.events.some(({ cue }) => isFilm(art, cue, tempo)) === true;
  const count = useStepByStep(shown, hasFilm, tempo);
  const verdict = hasFilm && filmed !== shown ? undefined : tried?.verdict;
  const frame = tried?.frames[count] ?? answer?.frame ?? puzzle.frame;
  const log = useMemo<VisibleEvent[]>(() => {
    const untold = Array.from({ length: steps - past.length }, blankEvent);
    return [...untold, ...past, ...(tried?.events.slice(0, count) ?? [])];
  }, [tried, count]);
  const seats = seatsOf(frame.view, names, [seat]);
  const history = { log, seats, secrets: true };
  const isOpen = !tried || (verdict === "right" && count === tried.events.length);
  const main = useRef<HTMLButtonElement>(null);
  const card = lobby.games.find(({ name }) => name === game);
  useTitle(`${title} puzzle`);

  useEffect(() => {
    if (verdict === undefined || verdict === "right") return;
    if (!shown?.isGivenAway)
      playSound(ending(verdict === "solved" ? "won" : "lost", art.instrument));
    main.current?.focus();
  }, [shown, verdict]);

  const next = () => go("puzzles", game, ...(isOwn ? [OWN_MISTAKES] : theme ? [theme] : []));
  const isWrong = verdict === "wrong";
  const isDone = answer !== null && (!tried || verdict !== undefined);
  const headline = {
    right: "",
    solved: shown?.isGivenAway ? "The solution" : "Solved!",
    wrong: "Not the best",
  };
  return (
    <World game={game} class="table puzzle" tempo={tempo}>
      <Bar title={`${title} puzzle`}>
        {past.length === steps && (
          <Tool icon="history" label="What happened" onClick={() => setPanel("log")} />
        )}
        {!isOwn && <Tool icon="link" label="Link" onClick={() => setPanel("link")} />}
        <Tool icon="help" label="How to play" onClick={() => setPanel("guide")} />
      </Bar>
      <section class={isOpen ? "status mine" : "status"} aria-live="polite" tabIndex={0}>
        {problem ? <p class="last refusal">{problem}</p> : !tried && <LastStep {...history} />}
        <p class="now">
          {verdict && headline[verdict] && <b class={verdict}>{headline[verdict]}</b>}{" "}
          {(verdict || !tried) && <Sentence text={tried?.words ?? puzzle.task} seats={seats} />}{" "}
          {isOpen && (
            <span class="prompt">
              <Sentence text={frame.view.prompt} seats={seats} />
            </span>
          )}
        </p>
      </section>
      <ReviewBoard
        {...{ frame, log, seats, tempo, play }}
        liveFrom={tried ? steps + (shown?.newFrom ?? 0) : Infinity}
        frameBefore={(step) => tried?.frames[step - steps]}
        advised={tried ? undefined : answer?.move}
        held={isOpen ? [seat] : []}
        onFilmEnd={() => setFilmed(shown)}
      />
      <footer class="puzzle-steps">
        <p class="small-print">
          {rated?.solving && (!tried || verdict) && (
            <span>
              Your rating {ratingText(rated.solving.rating, rated.solving.is_provisional)}{" "}
              {!puzzle.was_tried && <RatingChange change={rated.change} />}
            </span>
          )}
          {isDone && (
            <span>
              {[...answer.themes, answer.rating && `rated ${answer.rating}`]
                .filter(Boolean)
                .join(" · ")}
            </span>
          )}
          {puzzle.was_tried && !rated && (
            <span>You have tried this one, so it is not rated again.</span>
          )}
        </p>
        <button
          type="button"
          class="button"
          aria-disabled={isBusy}
          onClick={isDone && !isWrong ? restart : giveUp}
        >
          {isDone && !isWrong ? "See it again" : "Show the solution"}
        </button>
        {(isWrong || isDone) && (
          <button
            type="button"
            ref={main}
            class="button primary"
            onClick={isWrong ? restart : next}
          >
            {isWrong ? "Try again" : "Next puzzle"}
          </button>
        )}
      </footer>
      <Announcer {...history} liveFrom={steps} />
      {panel === "guide" && card && <Guide game={card} onClose={() => setPanel(null)} />}
      {panel === "log" && (
        <Dialog title="What happened" onClose={() => setPanel(null)}>
          <Log {...history} />
        </Dialog>
      )}
      {panel === "link" && (
        <Dialog title="This puzzle’s link" onClose={() => setPanel(null)}>
          <div class="dialog-body">
            <Share fragment={link("puzzle", id)} isWorthKeeping />
          </div>
        </Dialog>
      )}
    </World>
  );
}
