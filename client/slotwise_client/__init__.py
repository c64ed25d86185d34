"""A client for the slotwise service. The names here are its interface; the modules are internal."""

from slotwise_client._async import AsyncClient
from slotwise_client._errors import SlotwiseError
from slotwise_client._results import Account, Job, Ledger, Problem, Result, Source, Statement, Transaction, Verification
from slotwise_client._sync import Client

__all__ = [
    "Account",
    "AsyncClient",
    "Client",
    "Job",
    "Ledger",
    "Problem",
    "Result",
    "SlotwiseError",
    "Source",
    "Statement",
    "Transaction",
    "Verification",
]
