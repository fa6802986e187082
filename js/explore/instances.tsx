/** One page of the instances, with the controls that choose it. */

import { KINDS, output } from "../shared/kinds";
import { Pager } from "../shared/pager";
import { number, signed } from "../shared/readable";
import { Chip } from "./chip";
import type { Kernel } from "./kernel";
import type { Browsing, Row, Sort } from "./payloads";

const FIRST_DESCENDING: Sort[] = ["confidence", "mistakes", "weight"];

export function Instances({ kernel }: { kernel: Kernel }) {
  const { noun, numeric, kind, labelled } = kernel.get("_headline");
  const { rows, failures } = kernel.get("_instances");
  const weighted = rows.some(({ weight }) => weight !== null);
  const largest = Math.max(...rows.map(({ weight }) => Math.abs(weight ?? 0)));
  const opened = kernel.latest("open", kernel.get("_status").opened);
  const sure = numeric ? "Output" : KINDS[kind].heading;
  const columns: [shown: boolean, sort: Sort, title: string][] = [
    [true, "index", "#"],
    [!numeric, "class", "Class"],
    [KINDS[kind].graded, "confidence", sure],
    [labelled > 0, "mistakes", numeric ? "Miss" : "Wrong"],
    [weighted, "weight", "Weight"],
    [kernel.get("_headline").fit !== null, "fit", "Fit"],
  ];
  const cells = (row: Row): Record<Sort, preact.ComponentChildren> => ({
    index: (
      <button type="button" aria-label={`Open ${noun} ${row.index}`}>
        <span class="quiet">{row.index}</span>
        <Preview row={row} />
      </button>
    ),
    class: (
      <>
        <bdi title={row.predicted}>{row.predicted}</bdi>
        {row.truth !== null && <bdi class="aside">is {row.truth}</bdi>}
      </>
    ),
    confidence: (
      <>
        {output(row.confidence, kind)}
        {typeof row.truth === "number" && <bdi class="aside">is {number(row.truth)}</bdi>}
      </>
    ),
    mistakes:
      typeof row.truth === "string" ? (
        <span class="wrong" role="img" aria-label="wrong">
          ✕
        </span>
      ) : (
        row.truth !== null && number(Math.abs(row.confidence - row.truth))
      ),
    weight: (
      <span data-side={(row.weight ?? 0) < 0 ? "against" : "for"}>
        {signed(row.weight ?? 0, largest)}
      </span>
    ),
    fit: row.fit.toFixed(2),
  });
  const shown = columns.filter(([wanted]) => wanted);
  return (
    <div class="instances">
      <Tools kernel={kernel} />
      <Filters kernel={kernel} />
      <div class="sheet">
        {failures.map(({ index, reason }) => (
          <p key={index} class="failure">
            <b>#{index}</b> {reason}
          </p>
        ))}
        <table aria-label="Instances" hidden={failures.length > 0} data-numeric={numeric}>
          <thead>
            <tr>
              {shown.map(([, sort, title]) => (
                <Heading key={sort} kernel={kernel} sort={sort} title={title} />
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr
                key={row.index}
                data-instance={row.index}
                aria-current={row.index === opened}
                onClick={() => kernel.send("open", row.index)}
              >
                {shown.map(([, sort]) => (
                  <td key={sort} data-column={sort}>
                    {cells(row)[sort]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Foot kernel={kernel} />
    </div>
  );
}

export function Preview({ row: { excerpt, picture, chips } }: { row: Row }) {
  return (
    <>
      {picture && <img src={picture} alt="" />}
      <span class="preview">
        {excerpt && (
          <span class="excerpt" dir="auto">
            {excerpt[0]}
            {excerpt[1] && <mark>{excerpt[1]}</mark>}
            {excerpt[2]}
          </span>
        )}
        <span class="chips">
          {chips.map(({ label, weight }) => (
            <bdi key={label} title={label} data-side={weight < 0 ? "against" : "for"}>
              {label}
            </bdi>
          ))}
        </span>
      </span>
    </>
  );
}

function Heading({ kernel, sort, title }: { kernel: Kernel; sort: Sort; title: string }) {
  const { view } = kernel;
  const active = view.sort === sort && view.subset !== "picked";
  const descending = active ? !view.descending : FIRST_DESCENDING.includes(sort);
  const direction = view.descending ? "descending" : "ascending";
  return (
    <th scope="col" data-column={sort} aria-sort={active ? direction : undefined}>
      <button
        type="button"
        title={`Sort by ${sort === "index" ? "position" : sort}`}
        onClick={() => kernel.send("browse", { sort, descending })}
      >
        {title}
        <span aria-hidden="true">{active && (view.descending ? "↓" : "↑")}</span>
      </button>
    </th>
  );
}

function Tools({ kernel }: { kernel: Kernel }) {
  const { noun, numeric, labelled, classes } = kernel.get("_headline");
  const { view } = kernel;
  const tabs: Partial<Record<Browsing["subset"], string>> = { picked: "Picked", all: "All" };
  if (labelled && !numeric) tabs.mistakes = "Mistakes";
  return (
    <div class="tools">
      <fieldset class="tabs" aria-label="Instances to list">
        {(Object.keys(tabs) as Browsing["subset"][]).map((subset) => (
          <button
            key={subset}
            type="button"
            aria-pressed={view.subset === subset}
            onClick={() => kernel.send("browse", { subset })}
          >
            {tabs[subset]}
          </button>
        ))}
      </fieldset>
      {!numeric && (
        <select
          aria-label="Predicted class"
          value={view.predicted === null ? -1 : classes.indexOf(view.predicted)}
          onChange={({ currentTarget: { value } }) =>
            kernel.send("browse", { predicted: classes[Number(value)] ?? null })
          }
        >
          <option value={-1}>Any class</option>
          {classes.map((name, index) => (
            <option key={name} value={index}>
              {name}
            </option>
          ))}
        </select>
      )}
      <input
        type="search"
        aria-label={`Search the ${noun}s`}
        aria-invalid={kernel.get("_instances").misread !== null}
        placeholder="Search"
        value={view.search}
        onInput={(event) => kernel.send("browse", { search: event.currentTarget.value })}
      />
    </div>
  );
}

function Filters({ kernel }: { kernel: Kernel }) {
  const { filters, misread } = kernel.get("_instances");
  return (
    <>
      {misread && (
        <p class="misread" role="status">
          {misread}
        </p>
      )}
      {filters.length > 0 && (
        <fieldset class="marks filters" aria-label="Filters">
          {filters.map(({ label, undo }, place) => (
            <Chip
              key={place}
              label={`Remove the filter: ${label}`}
              remove={() => kernel.send("browse", undo)}
            >
              <bdi>{label}</bdi>
            </Chip>
          ))}
        </fieldset>
      )}
    </>
  );
}

function Foot({ kernel }: { kernel: Kernel }) {
  const { total, page, size, caption, failures } = kernel.get("_instances");
  return (
    <p class="aside foot">
      <span data-testid="listed">{caption}</span>
      {failures.length > 0 && (
        <button type="button" class="link count" onClick={() => kernel.send("retry", null)}>
          Try these again
        </button>
      )}
      <Pager
        page={page}
        pages={Math.ceil(total / size)}
        asked={kernel.pending("browse").at(-1)?.page}
        turn={(to) => kernel.send("browse", { page: to })}
      />
    </p>
  );
}
