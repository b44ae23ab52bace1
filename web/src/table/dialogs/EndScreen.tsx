import { useEffect, useState } from "preact/hooks";
import { tempoOf } from "../../app/preferences";
import { go, link } from "../../app/routes";
import { artFor } from "../../board/GameBoard";
import type { Seat } from "../../board/game";
import { SetupForm } from "../../lobby/SetupForm";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Sentence } from "../../ui/Sentence";
import { counted } from "../../ui/words";
import type { GameCard, Setup, Update, VisibleEvent } from "../../wire";
import type { TableProps } from "../props";
import { gamesOf, standingsOf, winsOf } from "../tally";
import { Bests } from "./Bests";
import { RecordLink } from "./Menu";

interface Props extends TableProps {
  log: VisibleEvent[];
  seats: Seat[];
  onClose(): void;
}

export function EndScreen(props: Props) {
  const { id, lobby, update, connection, onClose } = props;
  const { own, hosts, next_table, refusal } = update;
  const [asked, setAsked] = useState(false);
  const [next, setNext] = useState<GameCard | "choosing" | null>(null);
  const problem = asked ? refusal : "";

  useEffect(() => {
    if (asked && next_table) go("join", id);
  }, [asked, next_table]);

  function playAgain(setup: Setup | null) {
    setAsked(true);
    connection.send({ type: "again", setup });
  }

  if (next && !next_table) {
    const back = () => setNext(null);
    return next === "choosing" ? (
      <NextGame games={lobby.games} update={update} onChoose={setNext} onClose={back} />
    ) : (
      <SetupForm
        {...{ lobby, problem }}
        game={next}
        last={update}
        onStart={playAgain}
        onClose={back}
      />
    );
  }
  return (
    <Dialog title={update.headline} onClose={onClose}>
      <Result {...props} />
      <div class="dialog-actions">
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        {next_table ? (
          <a class="button primary" href={link("join", id)}>
            Join the next game
          </a>
        ) : (
          (hosts || own.length > 0) && (
            <>
              <button type="button" class="button primary" onClick={() => playAgain(null)}>
                {update.seats.length > 1 ? "Rematch" : "Play again"}
              </button>
              <button type="button" class="button" onClick={() => setNext("choosing")}>
                Another game
              </button>
            </>
          )
        )}
      </div>
    </Dialog>
  );
}

function Result({ id, update, log, seats, onClose }: Props) {
  const { view, pace, games } = update;
  const art = artFor(view.game);
  const standings = standingsOf(update);
  return (
    <div class="dialog-body">
      {/* The focus starts on no button, so that a key meant for the board presses none. */}
      <p data-first tabIndex={-1}>
        <Sentence text={view.ending} seats={seats} />
      </p>
      <ul class="standings">
        {seats.map(({ name, colour }, seat) => (
          <li
            key={seat}
            class={view.winners.includes(seat) ? "winner" : undefined}
            style={{ "--seat": colour }}
          >
            <bdi class="name">{name}</bdi>
            {update.seats[seat]?.had_stand_in && <small>a bot stood in</small>}
            <span>{art.standing(view.board, seat)}</span>
          </li>
        ))}
      </ul>
      {games > 1 && standings.length > 1 && (
        <table class="ranking">
          <caption>After {gamesOf(update)}</caption>
          <tbody>
            {standings.map((player, place) => (
              <tr key={place}>
                <td>
                  <bdi>{player.name}</bdi>
                </td>
                <td>{winsOf(player)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {art.Highlights && (
        <art.Highlights {...{ log, seats }} board={view.board} tempo={tempoOf(pace)} />
      )}
      <Bests bests={update.bests} />
      <div class="menu">
        <a class="button good whole" href={link("review", id)}>
          <Icon name="chart" /> Review the game
        </a>
        <button type="button" class="button" onClick={onClose}>
          See the board
        </button>
        <RecordLink id={id} />
      </div>
    </div>
  );
}

interface NextGameProps {
  games: GameCard[];
  update: Update;
  onChoose(game: GameCard): void;
  onClose(): void;
}

function NextGame({ games, update, onChoose, onClose }: NextGameProps) {
  const here = update.seats.filter(({ connected }) => connected).length;
  return (
    <Dialog title="What next?" onClose={onClose}>
      <div class="dialog-body">
        {games.map((game) => (
          <button
            key={game.name}
            type="button"
            class="button"
            disabled={game.most_players < here}
            onClick={() => onChoose(game)}
          >
            {game.title}
            {game.most_players < here && ` (at most ${counted(game.most_players, "player")})`}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
