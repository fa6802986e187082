/** A data set's plots and its list, with one instance open below them. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Explain } from "../explain/explain";
import { Kernel } from "../explain/kernel";
import type { Saved } from "../explain/offline";
import { styles } from "../explain/styles";
import { mount } from "../shared/mount";
import { Pager } from "../shared/pager";
import { type Brush, brushed, type Swarm } from "../shared/plots/lanes";
import { Plots } from "../shared/plots/plots";
import { count, number } from "../shared/readable";

interface Listed {
  index: number;
  target: string;
  output: string;
  excerpt: string;
  leaders: [label: string, weight: number][];
  /** What a search reads, besides the leaders. */
  searched: string;
  saved: Saved;
}

/** src/ipylime/dataset/report_page.py writes this. */
export interface Report {
  title: string;
  classes: string;
  missing: number[];
  ignored: string[];
  expected: [name: string, target: string][];
  notes: string[];
  plots: Swarm[];
  rows: Listed[];
}

const [LANES, PAGE] = [10, 8];

function matches({ index, searched, leaders }: Listed, search: string) {
  if (/^#\d+$/.test(search)) return search === `#${index}`;
  return [searched, ...leaders.map(([label]) => label)].join("\n").toLowerCase().includes(search);
}

export function Page({ report }: { report: Report }) {
  const { rows, plots, missing } = report;
  const [place, setPlace] = useState(0);
  const [asked, choose] = useState<string | null>(null);
  const [brushes, setBrushes] = useState<Brush[]>([]);
  const [search, setSearch] = useState("");
  const [opened, open] = useState<number | null>(null);
  const whole = plots[place] as Swarm;
  const passing = useMemo(() => {
    const sets = brushes.flatMap((brush) =>
      whole.lanes.filter(({ name }) => name === brush.name).map((lane) => brushed(lane, brush)),
    );
    const wanted = search.trim().toLowerCase();
    return rows.filter(
      (row) => sets.every((set) => set.has(row.index)) && (!wanted || matches(row, wanted)),
    );
  }, [brushes, search]);
  const names = whole.lanes.map(({ name }) => name);
  const chosen = names.find((name) => name === asked) ?? names[0] ?? null;
  const swarm = useMemo(() => {
    const lit = passing.length < rows.length && new Set(passing.map(({ index }) => index));
    const last = Math.max(LANES - 1, names.indexOf(chosen ?? ""));
    const shown = (_: unknown, at: number) => at < LANES - 1 || at === last;
    const lanes = whole.lanes
      .filter(shown)
      .map((lane) => ({ ...lane, lit: lit ? lane.rows.map((row) => +lit.has(row)) : null }));
    return { ...whole, lanes, importance: whole.importance.filter(shown) };
  }, [whole, passing, chosen]);
  const marks = [
    ...report.ignored.map((name) => `${name} should not matter`),
    ...report.expected.map(([name, target]) => `${name} should count for “${target}”`),
  ];
  const current = rows.find(({ index }) => index === opened);
  return (
    <>
      <section class="card" aria-label="Report">
        <header>
          <h1>{report.title}</h1>
          <span class="quiet">
            {report.classes}
            {missing.length > 0 && ` · ${count(missing.length, "instance")} without an explanation`}
          </span>
          {plots.length > 1 && (
            <select
              aria-label="Plots for"
              onChange={(event) => {
                setPlace(event.currentTarget.selectedIndex);
                setBrushes([]);
              }}
            >
              {plots.map(({ target }) => (
                <option key={target}>Plots for {target}</option>
              ))}
            </select>
          )}
        </header>
        <div class="part">
          <Plots
            noun="instance"
            {...{ swarm, chosen, names, choose, brushes, setBrushes, opened, open }}
          />
        </div>
        {report.notes.map((note) => (
          <p key={note} class="part aside">
            {note}
          </p>
        ))}
        {marks.length > 0 && <p class="part aside">Marked: {marks.join("; ")}.</p>}
        <div class="part">
          <div class="tools">
            <input
              type="text"
              aria-label="Search the instances"
              placeholder="Search, or #12"
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
            {brushes.map((brush) => (
              <button
                key={brush.name}
                type="button"
                onClick={() => setBrushes(brushes.filter((other) => other !== brush))}
              >
                brush on <bdi>{brush.name}</bdi> <span class="quiet">×</span>
              </button>
            ))}
          </div>
          <List rows={passing} total={rows.length} opened={opened} open={open} />
        </div>
      </section>
      {current && <Opened row={current} />}
    </>
  );
}

interface ListProps {
  rows: Listed[];
  total: number;
  opened: number | null;
  open(index: number): void;
}

function List({ rows, total, opened, open }: ListProps) {
  const [turned, turn] = useState({ rows, page: 0 });
  const [page, pages] = [turned.rows === rows ? turned.page : 0, Math.ceil(rows.length / PAGE)];
  return (
    <>
      <ul aria-label="Instances">
        {rows.slice(page * PAGE, (page + 1) * PAGE).map((row) => (
          <li key={row.index}>
            <button
              type="button"
              class="link"
              data-instance={row.index}
              aria-pressed={row.index === opened}
              onClick={() => open(row.index)}
            >
              <span class="quiet">#{row.index}</span>
              <span class="about">
                {row.excerpt && <bdi class="excerpt">{row.excerpt}</bdi>}
                {row.leaders.map(([label, weight]) => (
                  <bdi key={label} data-side={weight < 0 ? "against" : "for"}>
                    {label}
                  </bdi>
                ))}
              </span>
              <bdi class="outcome">
                {row.target} <b>{row.output}</b>
              </bdi>
            </button>
          </li>
        ))}
      </ul>
      <p class="aside tools">
        <span data-testid="listed">
          {rows.length < total && `${number(rows.length)} of `}
          {count(total, "instance")}
        </span>
        <Pager page={page} pages={pages} turn={(to) => turn({ rows, page: to })} />
      </p>
    </>
  );
}

function Opened({ row }: { row: Listed }) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!holder.current) return;
    const stop = mount(holder.current, Kernel.of(row.saved), Explain, styles);
    holder.current.scrollIntoView({ block: "nearest" });
    return stop;
  }, [row]);
  return (
    <div ref={holder}>
      <h2>Instance #{row.index}</h2>
    </div>
  );
}
