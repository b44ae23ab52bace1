// The daily game: beginning it, its board, and a result to paste to friends.

import { useRef, useState } from "preact/hooks";
import { link } from "../app/routes";
import { recall, remember } from "../app/storage";
import { usePolling } from "../app/usePolling";
import { titleOf } from "../lobby/titles";
import { beginDaily, fetchDailyBoard } from "../net/puzzles";
import { ClubPassword } from "../player/ClubPassword";
import { copyFrom } from "../ui/copy";
import { Face } from "../ui/Face";
import { Notice } from "../ui/Notice";
import { Figures, Page, Panel } from "../ui/Page";
import { TextForm } from "../ui/TextForm";
import { Problem, useAction } from "../ui/useAction";
import { asStoredDay } from "../ui/words";
import type { DailyBoard, Lobby } from "../wire";
import { resultText } from "./resultText";
import { useToday } from "./useToday";

const REFRESH_MS = 15_000;

/** With no day it is today's, and turns over at this device's midnight. */
export function DailyPage({ lobby, game, day }: { lobby: Lobby; game: string; day?: string }) {
  const { today, failure } = useToday(lobby);
  if (!today) return <Notice busy={!failure} text={failure || "Opening the daily game…"} />;
  const shown = day ?? today.day;
  return <Day key={shown} {...{ lobby, game }} day={shown} isToday={shown === today.day} />;
}

function Day({
  lobby,
  game,
  day,
  isToday,
}: {
  lobby: Lobby;
  game: string;
  day: string;
  isToday: boolean;
}) {
  const [board, setBoard] = useState<DailyBoard | null>(null);
  const [failure, setFailure] = useState("");
  const { run, problem } = useAction();
  usePolling(
    () => fetchDailyBoard(game, day).then(setBoard, ({ message }: Error) => setFailure(message)),
    REFRESH_MS,
  );
  if (!board) return <Notice busy={!failure} text={failure || "Opening the daily game…"} />;
  const { table, score, rank, players, streak, bots_score, is_open } = board;
  const title = `Daily ${titleOf(lobby, game)}`;
  return (
    <Page title={`${title}, ${asStoredDay(day)}`}>
      <div class="columns">
        <Panel title={score === null ? "The same dice for everyone" : "Your result"}>
          {score === null && (
            <p>Your first try counts, with no hints and no undo. There is no clock.</p>
          )}
          <Figures
            figures={[
              score === null
                ? ["Have played", players]
                : [`Points: place ${rank} of ${players}`, score],
              ["The hard bot", bots_score],
              ["Days in a row", streak],
            ]}
          />
          {score !== null && <Result text={resultText(title, board)} />}
          {table && (
            <a
              class={score === null ? "button primary" : "button"}
              href={link(score === null ? "table" : "review", table)}
            >
              {score === null ? "Carry on" : "Review your game"}
            </a>
          )}
          {!table && is_open && (
            <>
              <ClubPassword />
              <TextForm
                label="Your name on the board"
                action="Play"
                initial={recall("name")}
                longest={lobby.longest_name}
                isOptional
                onType={(name) => remember("name", name)}
                onSubmit={(name) => run(() => beginDaily(game, day, name))}
              />
            </>
          )}
          <Problem text={problem} />
          {!isToday && (
            <a class="button" href={link("daily", game)}>
              Today’s game
            </a>
          )}
        </Panel>
        <Panel title="The day’s scores">
          <Scores board={board} hard={lobby.ladder.length} />
        </Panel>
      </div>
    </Page>
  );
}

function Scores({ board: { scores, bots_score }, hard }: { board: DailyBoard; hard: number }) {
  const rows = scores.map(({ rank, name, score, is_own }, place) => (
    <li key={place} aria-current={is_own}>
      <span class="tag">{rank}</span>
      <p>
        <bdi class="name">{name}</bdi>
      </p>
      <b>{score}</b>
    </li>
  ));
  const bot = (
    <li key="bot">
      <Face level={hard} />
      <p>The hard bot</p>
      <b>{bots_score}</b>
    </li>
  );
  const ahead = scores.filter(({ score }) => score >= bots_score).length;
  return <ol class="rows daily-scores">{rows.toSpliced(ahead, 0, bot)}</ol>;
}

function Result({ text }: { text: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  return (
    <>
      <textarea
        ref={field}
        class="daily-result"
        readOnly
        rows={3}
        aria-label="Your result"
        value={text}
      />
      <button
        type="button"
        class="button primary"
        aria-live="polite"
        onClick={() => setCopied(copyFrom(field.current))}
      >
        {copied ? "Copied" : "Copy it for your friends"}
      </button>
    </>
  );
}
