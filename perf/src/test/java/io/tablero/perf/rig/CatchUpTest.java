package io.tablero.perf.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class CatchUpTest {

  @Test
  void theRelayIsTimedByItsOwnTables() {
    var catchUp =
        new CatchUp(
            Map.of("incidents", 0.4, "incidentindexes", 0.0, "incidentfeed", 0.3, "other", 2.0));

    assertThat(catchUp.relaySeconds()).isEqualTo(0.4);
    assertThat(catchUp.quietSeconds()).isEqualTo(2.0);
  }

  @Test
  void aStoreWithoutIncidentsIsQuietButGivesNoTimeForTheRelay() {
    var catchUp = new CatchUp(Map.of());

    assertThat(catchUp.quietSeconds()).isZero();
    assertThatThrownBy(catchUp::relaySeconds).hasMessageContaining("no counts for the table");
  }
}
