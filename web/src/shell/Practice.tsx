import "./practice.css";
import { useEffect } from "preact/hooks";
import type { GameCard } from "../wire";
import { practiceLink, practise } from "./api";
import { artOf } from "./game";
import { Icon } from "./Icon";
import { Notice } from "./Notice";

export function Practice({ game }: { game: GameCard | undefined }) {
  const Page = game?.has_practice ? artOf(game.name)?.Practice : undefined;
  useEffect(() => {
    if (game) document.title = `${game.title} warm-up · icetable`;
  }, [game]);

  if (!game || !Page) return <Notice text="That game has no warm-up." />;
  return (
    <main class="practice">
      <header class="bar">
        <a class="tool" href="#games" aria-label="Games">
          <Icon name="back" />
          <span>Games</span>
        </a>
        <h1>{game.title} warm-up</h1>
      </header>
      <Page ask={(question) => practise(game.name, question)} />
    </main>
  );
}

export function PracticeLink({ game }: { game: GameCard }) {
  if (!game.has_practice) return null;
  return (
    <a class="button warm-up" href={practiceLink(game.name)}>
      Warm-up
    </a>
  );
}
