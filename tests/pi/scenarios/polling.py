from tests.pi.tracing import HELD_LIMIT, IDLE_LIMIT, cost_of_polls


def test_a_poll_makes_few_system_calls(pi):
    idle, held = cost_of_polls(pi), cost_of_polls(pi, held_key="5")
    print(f"\nIdle: {idle}\nA key held: {held}")
    assert idle.most_calls <= IDLE_LIMIT
    assert idle.most_calls < held.most_calls <= HELD_LIMIT
    assert idle.line_requests == held.line_requests == 0
