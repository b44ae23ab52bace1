import "./lobby.css";
import { useState } from "preact/hooks";
import { go, link } from "../app/routes";
import { recall } from "../app/storage";
import { coverOf } from "../board/art";
import { PracticeLink } from "../lesson/Practice";
import { openTable } from "../net/api";
import { ClubPassword } from "../player/ClubPassword";
import { TodayStrip } from "../puzzles/TodayStrip";
import { Preferences } from "../table/dialogs/Menu";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { counted } from "../ui/words";
import type { Lobby as Catalogue, GameCard } from "../wire";
import { Guide } from "./Guide";
import { SetupForm } from "./SetupForm";
import { UnderWay } from "./UnderWay";

/** The set-up form of `chosen` has an address of its own, so that Back closes it. */
export function Lobby({ lobby, chosen }: { lobby: Catalogue; chosen?: GameCard }) {
  const [explained, setExplained] = useState<GameCard | null>(null);
  const [panel, setPanel] = useState<"settings" | null>(null);
  const [problem, setProblem] = useState("");
  const { games } = lobby;

  function close() {
    if (chosen) location.replace(link("games"));
    setPanel(null);
    setProblem("");
  }

  return (
    <main class="lobby">
      <header>
        <h1>
          <img src="icon.svg" alt="" /> icetable
        </h1>
        <p>Cool games. Play a bot, whoever is next to you, or a friend by link.</p>
      </header>
      <UnderWay lobby={lobby} />
      <TodayStrip lobby={lobby} />
      <div class="shelf">
        {games.map((game) => (
          <Card
            key={game.name}
            game={game}
            onPlay={() => go("play", game.name)}
            onExplain={() => setExplained(game)}
          />
        ))}
      </div>
      <footer>
        <nav aria-label="More">
          <a class="button" href={link("profile")}>
            Your profile
          </a>
          <a class="button" href={link("club")}>
            Run a club night
          </a>
          <a class="button" href={link("review")}>
            Review a record
          </a>
          <button type="button" class="button" onClick={() => setPanel("settings")}>
            Settings
          </button>
          {recall("ownerKey") && (
            <a class="button" href={link("server")}>
              Your server
            </a>
          )}
        </nav>
        These versions are unofficial. If you like a game, support its designers.
      </footer>
      {chosen && (
        <SetupForm
          {...{ lobby, problem }}
          key={chosen.name}
          game={chosen}
          onStart={(setup) => openTable(setup).catch((error: Error) => setProblem(error.message))}
          onEdit={() => setProblem("")}
          onClose={close}
        />
      )}
      {panel === "settings" && (
        <Dialog title="Settings" onClose={close}>
          <div class="dialog-body stacked">
            <ClubPassword />
            <Preferences />
          </div>
        </Dialog>
      )}
      {explained && <Guide game={explained} onClose={() => setExplained(null)} />}
    </main>
  );
}

function Card(props: { game: GameCard; onPlay(): void; onExplain(): void }) {
  const { name, title, pitch, designers, playing_time, least_players, most_players } = props.game;
  const Cover = coverOf(name);
  const players = counted(most_players, "player");
  return (
    <article class="card">
      <svg class="cover" viewBox="0 0 320 180" aria-hidden="true">
        <Cover />
      </svg>
      <h2>{title}</h2>
      <p class="small-print">{designers && `by ${designers}`}</p>
      <p class="pitch">{pitch}</p>
      <p class="facts">
        <Icon name="people" />
        <span>{least_players < most_players ? `${least_players}–${players}` : players}</span>
        <Icon name="time" />
        <span>{playing_time}</span>
      </p>
      <div class="card-actions">
        <button
          type="button"
          class="button primary"
          aria-label={`Play ${title}`}
          onClick={props.onPlay}
        >
          Play
        </button>
        {props.game.has_lesson && (
          <a class="button" href={link("learn", name)} aria-label={`Learn ${title}`}>
            Learn
          </a>
        )}
        <button
          type="button"
          class="button"
          aria-label={`Rules of ${title}`}
          onClick={props.onExplain}
        >
          Rules
        </button>
        <PracticeLink game={props.game} />
      </div>
    </article>
  );
}
