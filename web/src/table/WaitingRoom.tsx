import { recall, remember } from "../app/storage";
import type { Seat } from "../board/game";
import { HouseRules } from "../lobby/HouseRules";
import { termsInWords } from "../lobby/TermsFields";
import { TextForm } from "../ui/TextForm";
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
        <p class={update.turn_seconds ? "terms" : "small-print"}>
          {update.is_rated && <b>This game is rated. </b>}
          {termsInWords(update, lobby.rated_turn_seconds)}
        </p>
        <HouseRules game={game} used={update.house_rules} />
        {seat === undefined && (
          <TextForm
            label="Your name"
            action="Sit down"
            initial={recall("name")}
            onType={(name) => remember("name", name)}
            {...{ longest }}
            onSubmit={sit}
          />
        )}
        <Roster {...{ update, seats, send }} />
        {seat !== undefined && (
          <>
            <details open={seats[seat]?.name === YOU}>
              <summary>Change your name</summary>
              <TextForm label="New name" action="Save" {...{ longest }} onSubmit={rename} />
            </details>
            <details hidden={update.is_rated}>
              <summary>Seat someone at this screen</summary>
              <TextForm label="Their name" action="Sit down" {...{ longest }} onSubmit={sit} />
            </details>
          </>
        )}
      </div>
    </section>
  );
}
