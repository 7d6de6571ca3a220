from kombu import Connection

from labeling.support.broker import Transport


def test_a_queue_works_while_another_process_is_declaring_it(tmp_path):
    (tmp_path / "jobs.exchange").touch()  # As kombu leaves it between opening and writing.
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], tmp_path)
    with Connection(transport=Transport, transport_options=folders) as broker:
        queue = broker.SimpleQueue("jobs")
        broker.Producer().publish({"id": 7}, routing_key="jobs")  # As Celery sends a job.
        assert queue.get_nowait().payload == {"id": 7}
