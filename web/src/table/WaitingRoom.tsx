import { useState } from "preact/hooks";
import { recall, remember } from "../app/storage";
import type { Seat } from "../board/game";
import { YOU } from "../ui/words";
import { Invite } from "./dialogs/Invite";
import { Roster } from "./Players";
import type { TableProps } from "./props";

/** Stands in for the board while a seat is open. */
export function WaitingRoom(props: TableProps & { seats: Seat[] }) {
  const { id, lobby, game, update, connection, seats } = props;
  const { send } = connection;
  const [seat] = update.own;
  const isIn = update.hosts || seat !== undefined;
  const longest = lobby.longest_name;

  const sit = (name: string) => send({ type: "sit", name });

  function rename(name: string) {
    remember("name", name);
    send({ type: "rename", seat: seat ?? 0, name });
  }

  return (
    <section class="halt">
      <div class="slab waiting-room">
        <h2>{isIn ? "Invite your friends" : `Join ${game.title}`}</h2>
        {isIn ? <Invite id={id} /> : <p>{game.pitch}</p>}
        {seat === undefined && (
          <NameForm
            label="Your name"
            action="Sit down"
            initial={recall("name")}
            onType={(name) => remember("name", name)}
            {...{ longest }}
            onSubmit={sit}
          />
        )}
        <p class="small-print">
          {update.allows_stand_ins
            ? "A bot may stand in for anyone who is away for 30 seconds."
            : "This table waits for anyone who is away."}
        </p>
        <Roster {...{ update, seats, send }} />
        {seat !== undefined && (
          <>
            <details open={seats[seat]?.name === YOU}>
              <summary>Change your name</summary>
              <NameForm label="New name" action="Save" {...{ longest }} onSubmit={rename} />
            </details>
            <details>
              <summary>Seat someone at this screen</summary>
              <NameForm label="Their name" action="Sit down" {...{ longest }} onSubmit={sit} />
            </details>
          </>
        )}
      </div>
    </section>
  );
}

interface NameFormProps {
  label: string;
  action: string;
  initial?: string;
  longest: number;
  onType?(name: string): void;
  onSubmit(name: string): void;
}

function NameForm({ label, action, initial = "", longest, onType, onSubmit }: NameFormProps) {
  const [name, setName] = useState(initial);
  function submit(event: Event) {
    event.preventDefault();
    onSubmit(name);
  }
  return (
    <form class="row" onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={label}
        required
        maxLength={longest}
        value={name}
        onInput={({ currentTarget: { value } }) => {
          setName(value);
          onType?.(value);
        }}
      />
      <button type="submit" class="button primary">
        {action}
      </button>
    </form>
  );
}
