package io.tablero.defaults.bulkhead;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablero.storage.Workspace;
import org.junit.jupiter.api.Test;

class SharedBudgetTest {

  @Test
  void aWorkspaceGetsHalfAndAllTogetherTheWhole() {
    var budget = new SharedBudget(4, "Too many.");
    Workspace roads = Workspace.random();
    Workspace water = Workspace.random();
    Runnable ofRoads = budget.take(roads, 2);

    assertThatThrownBy(() -> budget.take(roads, 1)).hasMessage("Too many.");
    budget.take(water, 2);
    assertThatThrownBy(() -> budget.take(Workspace.DEFAULT, 1)).hasMessage("Too many.");

    ofRoads.run();
    budget.take(Workspace.DEFAULT, 1);
    budget.take(roads, 1);
  }
}
