"""The real service, for the settings file that is named, over stand-in replicas."""

import asyncio
import sys
from pathlib import Path

from router import daemon
from router.configuration import Configuration
from router.logs import configure_logs

REPLICA_COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("replica.py"))]

if __name__ == "__main__":
    configure_logs()
    asyncio.run(daemon.serve(Configuration(Path(sys.argv[1])).load(), REPLICA_COMMAND))
