// Edits to the cast's text, and pastes into it. These need no browser.

import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { valuesOf } from "../src/studio/cast/csv";
import {
  withCells,
  withColumns,
  withEntries,
  withoutColumn,
  withoutRow,
  withRow,
  withRows,
} from "../src/studio/cast/edits";
import { kindNamed, rowsHolding, withKind } from "../src/studio/cast/mending";
import { cellsOf, copied, guessColumns, pastedOf, withPasted } from "../src/studio/cast/pasting";
import { rowsOf, tableOf } from "../src/studio/cast/table";
import { parse } from "../src/studio/play/outline";

const COLUMNS = ["Name", "Kind", "location"];

const anyValue = fc.string({ unit: fc.constantFrom(...'ab é🔥,;|\t"=-1.'), maxLength: 6 }).map((own) => own.trim());

/** With its cells as any spreadsheet or person might have written them. */
const anyCast = fc
  .record({
    separator: fc.constantFrom(",", ";", "\t"),
    title: fc.constantFrom("", "Night shift\n\n"),
    foot: fc.constantFrom("", "\n", "\nTotal\n", "\n\nNote: ask the ward sister\n"),
    rows: fc.array(
      fc.array(fc.tuple(anyValue, fc.constantFrom("plain", "quoted", "spaced")), { minLength: 3, maxLength: 3 }),
      { maxLength: 5 },
    ),
  })
  .map(({ separator, title, foot, rows }) => {
    const cell = ([value, style]: [string, string]) =>
      style === "quoted" || /[",;|\t]/.test(value)
        ? `"${value.replaceAll('"', '""')}"`
        : style === "spaced"
          ? ` ${value} `
          : value;
    const raw = [["Kim", "Nurse", "Room 1"], ...rows.map((row) => row.map(cell)), ["Ada", "Nurse", "Room 2"]];
    const values = [raw[0], ...rows.map((row) => row.map(([value]) => value)), raw[raw.length - 1]];
    const write = (lines: string[][]) => title + lines.map((row) => row.join(separator)).join("\n") + foot;
    return { text: write([COLUMNS, ...raw]), raw, values, write };
  });

const valuesIn = (text: string) => tableOf(text).rows.map(valuesOf);

test("changing a cell changes that cell, and not a character of the rest", () => {
  fc.assert(
    fc.property(anyCast, fc.nat(), fc.nat(2), anyValue, ({ text, raw, values, write }, at, column, value) => {
      const row = at % raw.length;
      expect(valuesIn(text)).toEqual(values);
      expect(withEntries(text, [{ row, column, value: values[row][column] }])).toBe(text);
      const changed = withEntries(text, [{ row, column, value }]);
      expect(valuesIn(changed)).toEqual(values.with(row, values[row].with(column, value)));
      const [before, after] = write([COLUMNS, ...raw.with(row, raw[row].with(column, "\0"))]).split("\0");
      expect([changed.slice(0, before.length), changed.slice(changed.length - after.length)]).toEqual([before, after]);
    }),
  );
});

test("a row or a column that is added and then deleted leaves the very text", () => {
  fc.assert(
    fc.property(anyCast, fc.nat(), anyValue, ({ text, values }, at, value) => {
      const row = at % (values.length + 1);
      const longer = withRows(text, [["Noor", "Nurse", value]], row);
      expect(valuesIn(longer)).toEqual(values.toSpliced(row, 0, ["Noor", "Nurse", value]));
      expect(withoutRow(longer, row)).toBe(text);
      const wider = withColumns(text, ["KIND", "speed"]);
      expect(valuesIn(wider)).toEqual(values.map((own) => [...own, ""]));
      expect(withoutColumn(wider, 3)).toBe(text);
    }),
  );
});

test("cells that are copied are pasted as they were", () => {
  const anyRow = fc.array(anyValue, { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(fc.array(anyRow, { minLength: 1 }), (rows) => void expect(cellsOf(copied(rows))).toEqual(rows)),
  );
  expect(cellsOf("1\r\n\r\n3\r\n")).toEqual([["1"], [""], ["3"]]);
});

test("a new row goes above the total, with its missing columns and the table's decimal mark", () => {
  const text = withRow("Ward 3\n\nName;Speed\nKim;1,5\nAda\nTotal;2\n", { name: "Noor", x: "2.25", level: "" });
  expect(text).toBe("Ward 3\n\nName;Speed;x\nKim;1,5;\nAda\nNoor;;2,25\nTotal;2\n");
  expect(rowsOf(text)[2]).toMatchObject({ row: 2, line: 6, cells: { name: "Noor", x: "2.25" } });
  expect(withCells(text, 1, { x: "3" })).toContain("\nAda;;3\n");
  expect(withRow("", { name: "Kim", kind: "Nurse" })).toBe("name,kind\nKim,Nurse\n");
});

test("what a spreadsheet would take for a formula is guarded, and a number is not", () => {
  expect(withRow("name,x\n", { name: "=1+2", x: "-1.5" })).toBe("name,x\n'=1+2,-1.5\n");
});

test("a paste finds its columns by their headings or, with none, by what is in them", () => {
  const values: Record<string, string[]> = { kind: ["Nurse", "Patient"], location: ["Room 1"] };
  const vocabulary = { columns: new Map([["speed", ""]]), valuesFor: (column: string) => values[column] ?? [] };
  const paste = (text: string) => {
    const pasted = pastedOf(text);
    return withPasted(
      "name,kind,location\n",
      pasted.rows,
      guessColumns(pasted, ["name", "kind", "location"], vocabulary),
      false,
    );
  };
  expect(paste('Staff list\r\n\r\nSpeed\tPhone\tName\r\n1,5\t0123\t"Lee,\nKim"\r\nTotal\t\t1\r\n')).toBe(
    'name,kind,location,speed\n"Lee, Kim",,,1.5\n',
  );
  expect(paste("Room 1\tKim\tnurse\n\tAda\tPatient")).toBe("name,kind,location\nKim,nurse,Room 1\nAda,Patient,\n");

  const header = "Surname\tFirst name\tJob title\tRoom no.";
  const rota = ["Night rota", header, "Lee\tKim\tCarer\t2", "\t\t\t", "Residents", header, "Eze\tAda\tCook\t3"];
  expect(paste(rota.join("\n"))).toBe("name,kind,location\nKim Lee,Carer,2\nAda Eze,Cook,3\n");
  expect(pastedOf(rota.join("\n")).headings).toEqual(["Residents"]);
  expect(paste("Name\tRole\nDAYS\nKim\tNurse\nBo\nAda\tCook")).toBe(
    "name,kind,location\nKim,Nurse,\nBo,,\nAda,Cook,\n",
  );
  expect(paste("Name\tKind\tRoom\nKim\t-\tN/A")).toBe("name,kind,location\nKim,,\n");
  expect(paste("Kim\tNurse\tBedroom\nAda\tNurse\tRoom 1")).toContain("Kim,Nurse,Bedroom\n");
});

test("a job that the scenario does not know is found however it is spelt, and can become a kind", () => {
  const table = tableOf("name,kind\nTom,Care assistant\nKim,Nurse\nBo,care-Assistant\n");
  expect(rowsHolding(table, 1, "Care assistant")).toEqual([0, 2]);
  expect(["Care assistant", "Nurse (bank)"].map(kindNamed)).toEqual(["CareAssistant", null]);
  const plays = [{ file: "a.play", isLibrary: false, outline: parse("use hospital\n\nscript s:\n    scene a\n") }];
  expect(withKind(plays, "CareAssistant", "Adult").text).toBe(
    "use hospital\n\nkind CareAssistant is an Adult\n\nscript s:\n    scene a\n",
  );
});
