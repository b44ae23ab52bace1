import { useEffect, useState } from "preact/hooks";
import { link } from "../app/routes";
import { coverOf } from "../board/art";
import { titleOf } from "../lobby/titles";
import { fetchNextPuzzle, fetchToday } from "../net/puzzles";
import { Notice, SETTING_THE_TABLE } from "../ui/Notice";
import { Page, Panel } from "../ui/Page";
import { ratingText } from "../ui/Rating";
import { counted } from "../ui/words";
import type { GamePuzzles, Lobby } from "../wire";
import { daysWords } from "./TodayStrip";
import { OWN_MISTAKES, useToday } from "./useToday";

export function PuzzlesPage({ lobby }: { lobby: Lobby }) {
  const { today, failure } = useToday(lobby);
  if (!today) return <Notice busy={!failure} text={failure || "Opening the puzzles…"} />;
  const [mistake] = today.mistakes_due;
  const waiting = today.mistakes_waiting;
  return (
    <Page title="Puzzles">
      <div class="columns">
        {today.games.map((each) => (
          <Game key={each.game} puzzles={each} title={titleOf(lobby, each.game)} />
        ))}
        <Panel title="Your own mistakes">
          <p>
            Review a game of yours, and its clear mistakes come back here after three days, until
            you solve them. {waiting > 0 && `${counted(waiting, "mistake")} will come back.`}
          </p>
          {mistake && (
            <a class="button primary" href={link("puzzle", mistake, OWN_MISTAKES)}>
              Solve {counted(today.mistakes_due.length, "mistake")}
            </a>
          )}
        </Panel>
      </div>
    </Page>
  );
}

function Game({ puzzles, title }: { puzzles: GamePuzzles; title: string }) {
  const { game, rating, is_provisional, solved, count, themes, of_the_day } = puzzles;
  const Cover = coverOf(game);
  return (
    <section class="panel game-puzzles" aria-label={title}>
      <header>
        <svg viewBox="0 0 320 180" aria-hidden="true">
          <Cover />
        </svg>
        <div>
          <h2>{title}</h2>
          <p class="small-print">
            {solved} of {count} solved · your rating {ratingText(rating, is_provisional)}
          </p>
        </div>
      </header>
      <div class="buttons">
        <a class="button primary" href={link("puzzles", game)}>
          Next puzzle
        </a>
        <a class="button" href={link("puzzle", of_the_day)}>
          {daysWords(puzzles)}
        </a>
      </div>
      <p class="themes">
        {themes.map((each) => (
          <a key={each.theme} href={link("puzzles", game, each.theme)}>
            {each.title} <span class="small-print">{each.count}</span>
          </a>
        ))}
      </p>
    </section>
  );
}

/** It gives its place in the history to the puzzle, so that Back leads past it. */
export function NextPuzzle({ game, theme }: { game: string; theme?: string }) {
  const [problem, setProblem] = useState<Error | null>(null);
  useEffect(() => {
    const found =
      theme === OWN_MISTAKES
        ? fetchToday().then(({ mistakes_due }) => mistakes_due[0])
        : fetchNextPuzzle(game, theme);
    let isWanted = true;
    found.then((id) => {
      const parts = theme ? [theme] : [];
      if (isWanted) location.replace(id ? link("puzzle", id, ...parts) : link("puzzles"));
    }, setProblem);
    return () => {
      isWanted = false;
    };
  }, []);
  return <Notice busy={!problem} text={problem?.message ?? SETTING_THE_TABLE} />;
}
