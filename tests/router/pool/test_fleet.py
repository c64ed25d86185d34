import pytest

from router.pool.fleet import share_cores
from router.settings import ReplicaSettings


@pytest.mark.parametrize(
    ("replicas", "cores", "threads"),
    [
        ([{}], 8, [8]),
        ([{}, {}, {}], 8, [2, 2, 2]),
        ([{}, {}, {}], 2, [1, 1, 1]),
        ([{"threads": 6}, {}], 8, [6, 2]),
        ([{"gpus": [0]}, {}], 8, [None, 7]),
        ([{"url": "http://127.0.0.1:1", "token_file": "t"}, {}], 8, [None, 8]),
    ],
)
def test_cpu_replicas_share_the_cores(replicas, cores, threads):
    settings = [ReplicaSettings(name=f"r{n}", model="starter", **replica) for n, replica in enumerate(replicas)]
    assert [replica.threads for replica in share_cores(settings, cores)] == threads


async def test_renamed_replicas_are_replaced_one_at_a_time(start_service):
    service = await start_service({"name": "a"}, {"name": "b"})
    fleet, seen = service.fleet, []
    fleet.listeners.append(lambda: seen.append((fleet.ready, len(fleet.supervisors))))
    await fleet.reload([old.model_copy(update={"name": old.name * 2}) for old in service.settings.replicas])
    assert set(seen) == {(True, 2)}
    assert [supervisor.settings.name for supervisor in fleet.supervisors] == ["aa", "bb"]
