import { type Column, fieldOfRow, isRow, type Row, valueAt } from '@inkwire/runtime/internal/views';
import { type Moment, momentOf } from './dates.js';
import type { Host } from './types.js';

export { fieldOfRow, isRow, type Row, valueAt };
export type Region = Pick<Host, 'locale' | 'timeZone'>;

/** A column, with what its values turn out to be. */
export interface Field extends Column {
  label: string;
  /** An `id` is a number that names something, such as a year, and so is shown as it is. */
  kind: 'text' | 'id' | 'number' | 'date';
  read(row: Row): unknown;
  /** Empty for a missing value. */
  textOf(value: unknown): string;
}

const decimalPattern = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const idPattern = /(^| )(id|year|zip|postcode|code|number|no|pid|port)$/i;
/** More decimals than this come from arithmetic, not from the data. */
const mostWrittenDecimals = 8;

export function isMissing(value: unknown): value is null | undefined | '' {
  return value === null || value === undefined || value === '';
}

export function isNumeric(value: unknown): value is number | `${number}` {
  return typeof value === 'number' || (typeof value === 'string' && decimalPattern.test(value));
}

export function plainText(value: unknown): string {
  if (isMissing(value)) return '';
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return value.join(', ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

function labelOf(field: string): string {
  const words = field.replace(/([a-z\d])([A-Z])(?=[a-z])/g, (_, end, start) => `${end} ${start.toLowerCase()}`);
  const spaced = words.replace(/[_.]+/g, ' ').replace(/\b(id|url|sku)\b/g, (word) => word.toUpperCase());
  return spaced.trim().replace(/^./, (first) => first.toUpperCase()) || field;
}

export function describeField(column: Column, rows: Row[], region: Region): Field {
  const read = (row: Row): unknown => fieldOfRow(row, column.field);
  const values = rows.map(read).filter((value) => !isMissing(value));
  const kind = kindOf(column, values);
  const formatters = { number: numberFormatter, date: dateFormatter, id: undefined, text: undefined };
  const format = formatters[kind]?.(column, values, region);
  const textOf = (value: unknown): string =>
    typeof value === 'boolean' ? (value ? 'Yes' : 'No') : (format?.(value) ?? plainText(value));
  return { ...column, label: column.label ?? labelOf(column.field), kind, read, textOf };
}

function kindOf({ field, format, currency }: Column, values: unknown[]): Field['kind'] {
  if (currency || format === 'number' || format === 'percent') return 'number';
  if (format) return format === 'text' ? 'text' : 'date';
  if (values.length === 0) return 'text';
  if (values.every((value) => typeof value === 'string' && momentOf(value))) return 'date';
  if (!values.every(isNumeric)) return 'text';
  // Digits in text may be a phone number or a version, which a locale's separators would spoil.
  return idPattern.test(labelOf(field)) || values.every((value) => typeof value === 'string') ? 'id' : 'number';
}

type Formatter = (value: unknown) => string | undefined;

export function numberStyleOf({ format, currency }: Column): Intl.NumberFormatOptions {
  if (currency) return { style: 'currency', currency };
  return format === 'percent' ? { style: 'percent' } : {};
}

/** All numbers of a column get the same decimals, so that they line up. */
function numberFormatter(column: Column, values: unknown[], { locale }: Region): Formatter {
  const style = numberStyleOf(column);
  const written = values.reduce<number>(
    (most, value) => Math.max(most, /\.(\d+)$/.exec(String(value))?.[1]?.length ?? 0),
    0,
  );
  const isComputed = written > mostWrittenDecimals;
  const decimals =
    style.style === 'percent' ? Math.min(Math.max(written - 2, 0), isComputed ? 1 : 2) : isComputed ? 2 : written;
  const digits =
    column.currency && written > 0 ? {} : { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const usual = new Intl.NumberFormat(locale, { ...style, ...digits });
  const small = new Intl.NumberFormat(locale, { ...style, maximumSignificantDigits: 3 });
  const least = 10 ** -((usual.resolvedOptions().maximumFractionDigits ?? 0) + (style.style === 'percent' ? 2 : 0));
  return (value) => {
    if (!isNumeric(value)) return undefined;
    const size = Math.abs(Number(value));
    return (size > 0 && size < least ? small : usual).format(value);
  };
}

function dateFormatter({ format }: Column, values: unknown[], { locale, timeZone }: Region): Formatter {
  const hasSeconds = values.some((value) => (momentOf(value)?.ms ?? 0) % 60_000 !== 0);
  const styles: Record<Moment['precision'], Intl.DateTimeFormatOptions> = {
    month: { year: 'numeric', month: 'short' },
    day: { dateStyle: 'medium' },
    time: { dateStyle: 'medium', timeStyle: format === 'date' ? undefined : hasSeconds ? 'medium' : 'short' },
  };
  const formats: Record<string, Intl.DateTimeFormat> = {};
  return (value) => {
    const moment = momentOf(value);
    if (!moment) return undefined;
    const zone = moment.isZoned ? timeZone : 'UTC';
    const key = `${moment.precision} ${zone}`;
    formats[key] ??= new Intl.DateTimeFormat(locale, { ...styles[moment.precision], timeZone: zone });
    return formats[key].format(moment.ms);
  };
}
