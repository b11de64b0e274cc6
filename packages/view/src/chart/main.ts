import type { ChartedTableSettings, ChartSettings } from '@inkwire/runtime/internal/views';
import { h } from 'preact';
import { mount } from '../shared/frame.js';
import { Chart, ChartAlone, ChartedTable } from './chart.js';

mount<ChartSettings | ChartedTableSettings>(
  ({ settings, ...props }) =>
    'chart' in settings ? h(ChartedTable, { ...props, settings }) : h(Chart, { ...props, settings }),
  ({ settings, ...props }) => ('chart' in settings ? h(ChartAlone, { ...props, settings }) : null),
);
