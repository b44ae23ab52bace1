import { useState } from "preact/hooks";
import { recall, remember } from "../app/storage";
import type { Seat } from "../board/game";
import { Invite } from "./dialogs/Invite";
import { Roster } from "./Players";
import type { TableProps } from "./props";

/** Stands in for the board while a seat is open. */
export function WaitingRoom({
  id,
  lobby,
  game,
  update,
  connection,
  seats,
}: TableProps & { seats: Seat[] }) {
  const { send } = connection;
  const isIn = update.hosts || update.own.length > 0;
  const [name, setName] = useState(isIn ? "" : recall("name"));

  function sit(event: Event) {
    event.preventDefault();
    if (!isIn) remember("name", name);
    send({ type: "sit", name });
  }

  const form = (
    <form class="row" onSubmit={sit}>
      <input
        aria-label={isIn ? "Their name" : "Your name"}
        placeholder={isIn ? "Their name" : "Your name"}
        required
        maxLength={lobby.longest_name}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" class="button primary">
        Sit down
      </button>
    </form>
  );

  return (
    <section class="halt">
      <div class="slab waiting-room">
        <h2>{isIn ? "Invite your friends" : `Join ${game.title}`}</h2>
        {isIn ? (
          <Invite id={id} />
        ) : (
          <>
            <p>{game.pitch}</p>
            {form}
          </>
        )}
        <p class="small-print">
          {update.allows_stand_ins
            ? "A bot may stand in for anyone who is away for 30 seconds."
            : "This table waits for anyone who is away."}
        </p>
        <Roster {...{ update, seats, send }} />
        {isIn && (
          <details>
            <summary>Seat someone at this screen</summary>
            {form}
          </details>
        )}
      </div>
    </section>
  );
}
