from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from webapp.caching import cached_property


def test_one_objects_value_does_not_wait_for_anothers_and_is_worked_out_once():
    both = Barrier(2)

    class Work:
        @cached_property
        def value(self):
            both.wait(timeout=30)
            return object()

    works = [Work(), Work()]
    with ThreadPoolExecutor(2) as threads:
        first = [*threads.map(lambda work: work.value, works)]
    assert [work.value for work in works] == first
    assert first[0] is not first[1]
