// Gets a record, from a table or a file, and has it reviewed.

import "./review.css";
import { useEffect, useState } from "preact/hooks";
import { link, useTitle } from "../app/routes";
import { knownTable } from "../app/storage";
import { fetchRecord, fetchReview } from "../net/api";
import { Notice } from "../ui/Notice";
import { YOU } from "../ui/words";
import type { Lobby, Progress, Reviewed } from "../wire";
import { ReviewViewer } from "./ReviewViewer";

const BEGUN: Progress = { type: "progress", share: 0 };

export function ReviewPage({ table, lobby }: { table: string; lobby: Lobby }) {
  const [file, setFile] = useState<Blob | null>(null);
  const [outcome, setOutcome] = useState<Progress | Reviewed | Error>(BEGUN);
  useTitle("Review");

  useEffect(() => {
    const leaving = new AbortController();
    const show = (news: typeof outcome) => leaving.signal.aborted || setOutcome(news);
    const record = table ? fetchRecord(table) : file && Promise.resolve(file);
    // Players with names read the same review, which is then made only once.
    const { seats = [], players = [] } = knownTable(table);
    const you = seats.find((seat) => players[seat] === YOU);
    show(BEGUN);
    record?.then((blob) => fetchReview(blob, you, leaving.signal, show)).then(show, show);
    return () => leaving.abort();
  }, [table, file]);

  if (outcome instanceof Error) {
    return table ? (
      <Notice text={outcome.message} />
    ) : (
      <Upload problem={outcome.message} onPick={setFile} />
    );
  }
  if (!table && !file) return <Upload problem="" onPick={setFile} />;
  if (outcome.type === "reviewed") {
    const title = lobby.games.find(({ name }) => name === outcome.game)?.title ?? outcome.game;
    return <ReviewViewer reviewed={outcome} {...{ title, table }} />;
  }
  return (
    <main class="notice">
      <h1>{outcome.share === null ? "Waiting for another review…" : "Reviewing every move…"}</h1>
      <progress value={outcome.share ?? 0} aria-label="The review so far" />
      <a class="button" href={table ? link("table", table) : link("games")}>
        Cancel
      </a>
    </main>
  );
}

function Upload({ problem, onPick }: { problem: string; onPick(file: Blob): void }) {
  return (
    <main class="notice">
      <h1>Review a record</h1>
      <p>Any game’s record will do: one that you downloaded from a table, or typed yourself.</p>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <label class="button primary file">
        Choose a file
        <input
          type="file"
          onChange={({ currentTarget: { files } }) => files?.[0] && onPick(files[0])}
        />
      </label>
      <a class="button" href={link("games")}>
        Back to the games
      </a>
    </main>
  );
}
