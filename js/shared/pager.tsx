import { number } from "./readable";

interface Props {
  /** From zero. */
  page: number;
  pages: number;
  /** The page that was asked for last, if it has yet to come. */
  asked?: number;
  turn(page: number): void;
}

export function Pager({ page, pages, asked = page, turn }: Props) {
  // A disabled button would lose the keyboard's focus on the last page.
  const arrow = (label: string, sign: string, to: number) => {
    const possible = to >= 0 && to < pages;
    return (
      <button
        type="button"
        class="link"
        aria-label={label}
        aria-disabled={!possible}
        onClick={() => possible && turn(to)}
      >
        {sign}
      </button>
    );
  };
  return pages > 1 ? (
    <span class="pager">
      {arrow("Previous page", "‹", asked - 1)}
      {number(page + 1)} of {number(pages)}
      {arrow("Next page", "›", asked + 1)}
    </span>
  ) : null;
}
