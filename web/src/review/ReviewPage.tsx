// Gets a record, from a table or a file, and has it reviewed.

import "./review.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useKeptState } from "../app/keptState";
import { link, useTitle } from "../app/routes";
import { loadArt, WithArt } from "../board/art";
import { titleOf } from "../lobby/titles";
import { fetchOwnSeats, fetchRecord, prepareReview } from "../net/api";
import { Notice } from "../ui/Notice";
import { YOU } from "../ui/words";
import type { Lobby, OwnSeats } from "../wire";
import { ReviewViewer } from "./ReviewViewer";
import { useReview } from "./useReview";

const NO_SEATS: OwnSeats = { game: "", seats: [], players: [] };

interface Props {
  /** Empty for a record that is uploaded. */
  table: string;
  lobby: Lobby;
}

export function ReviewPage(props: Props) {
  const [own, setOwn] = useState(props.table ? null : NO_SEATS);
  useEffect(() => {
    if (props.table) fetchOwnSeats(props.table).then(setOwn, () => setOwn(NO_SEATS));
  }, []);
  return own ? <Reviewing {...props} own={own} /> : <Notice busy text="Opening the review…" />;
}

function Reviewing({ table, lobby, own }: Props & { own: OwnSeats }) {
  const [upload, setUpload] = useKeptState<ArrayBuffer | null>("upload", null);
  const [tries, setTries] = useState(0);
  const getRecord = useMemo(
    () => (table ? () => fetchRecord(table) : upload && (async () => upload)),
    [table, upload, tries],
  );
  // Players with names read the same review, which is then made only once.
  const { seats, players, game: expected } = own;
  const arrived = useReview(
    getRecord,
    seats.find((seat) => players[seat] === YOU),
  );
  const { game, problem } = arrived;
  const tryAgain = () => setTries(tries + 1);
  useTitle("Review");

  useEffect(() => {
    if (expected) loadArt(expected).catch(console.warn);
    if (!getRecord) void prepareReview(null);
  }, []);

  if (game) {
    const name = game.played.game;
    const title = titleOf(lobby, name);
    return (
      <WithArt game={name}>
        <ReviewViewer
          {...{ arrived, game, title, table, tryAgain }}
          ownSeats={own}
          version={lobby.version}
        />
      </WithArt>
    );
  }
  if (!table && (problem || !upload)) {
    return <Upload problem={problem} onPick={(file) => file.arrayBuffer().then(setUpload)} />;
  }
  if (problem) {
    return (
      <Notice text={problem}>
        <button type="button" class="button primary" onClick={tryAgain}>
          Try again
        </button>
      </Notice>
    );
  }
  return (
    <Notice busy text={arrived.isQueued ? "Waiting for another review…" : "Opening the review…"}>
      <a class="button" href={table ? link("table", table) : link("games")}>
        Cancel
      </a>
    </Notice>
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
