// Each enum, domain and extension has an array type of its own, whose id only its database knows.
import type pg from 'pg';
import type { Table } from '../driver.js';
import { arrayParserOf, hasParser, type Parser } from './values.js';

/** A domain counts as the type below it. Arrays of `box` have another delimiter, and stay text. */
const itemsQuery = `WITH RECURSIVE arrays (id, item) AS (
    SELECT typarray, oid FROM pg_catalog.pg_type WHERE typarray = ANY($1) AND typdelim = ','
    UNION ALL SELECT id, typbasetype FROM arrays JOIN pg_catalog.pg_type ON oid = item WHERE typtype = 'd'
  ) SELECT id, item FROM arrays JOIN pg_catalog.pg_type ON oid = item WHERE typtype <> 'd'`;

/** For each of `typeIds` that is an array, the type of its items. */
export async function itemTypesOf(client: pg.ClientBase, typeIds: number[]): Promise<Map<number, number>> {
  const { rows } = await client.query<{ id: number; item: number }>(itemsQuery, [typeIds]);
  return new Map(rows.map(({ id, item }) => [id, item]));
}

/** The types that a connection has asked about. One that is no array has no parser. */
const parsersByClient = new WeakMap<pg.ClientBase, Map<number, Parser | undefined>>();

/** A function that parses, in place, the arrays that a table with these fields still has as text. */
export async function arrayReaderOf(client: pg.ClientBase, fields: pg.FieldDef[]): Promise<(table: Table) => Table> {
  const parsers = parsersByClient.get(client) ?? new Map<number, Parser | undefined>();
  const unknown = fields.map(({ dataTypeID }) => dataTypeID).filter((id) => !hasParser(id) && !parsers.has(id));
  if (unknown.length > 0) {
    const items = await itemTypesOf(client, unknown);
    for (const id of unknown) parsers.set(id, items.has(id) ? arrayParserOf(items.get(id) as number) : undefined);
    parsersByClient.set(client, parsers);
  }
  return (table) => {
    for (const [index, { dataTypeID }] of fields.entries()) {
      const parse = parsers.get(dataTypeID);
      if (parse) for (const row of table.rows) row[index] &&= parse(row[index] as string);
    }
    return table;
  };
}
