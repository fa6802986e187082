/** The entry of the bundle that on-demand.tsx loads. */

import { HowItWorks, type Props } from "./workings";
import styles from "./workings.css";

export function Panel(props: Props) {
  return (
    <>
      <style>{styles}</style>
      <HowItWorks {...props} />
    </>
  );
}
