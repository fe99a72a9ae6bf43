export const CHANNELS = { pickFolder: 'pick-folder', report: 'report', request: 'request' } as const;
