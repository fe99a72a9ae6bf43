import { openEditor } from '../../tests/e2e/harness.ts';

export default async function (): Promise<void> {
  const { page } = await openEditor({ size: [1100, 690] });
  await page.screenshot({ path: 'docs/images/welcome.png' });
}
