from labeling.models.campaigns import Campaign, Form, Kind, Membership, Role, Wiki
from labeling.models.credentials import ApiToken, Invitation, SignInLink
from labeling.models.items import Edit, Item, ItemText, RevertPrior
from labeling.models.jobs import Job, JobData, JobPart, RequestLane
from labeling.models.labels import Assignment, Label
from labeling.models.rounds import Comparison, QueueEntry, Round, RoundModel
from labeling.models.tasks import Import, LabelSource, Split, Task
from labeling.models.users import User

__all__ = [
    "ApiToken",
    "Assignment",
    "Campaign",
    "Comparison",
    "Edit",
    "Form",
    "Import",
    "Invitation",
    "Item",
    "ItemText",
    "Job",
    "JobData",
    "JobPart",
    "Kind",
    "Label",
    "LabelSource",
    "Membership",
    "QueueEntry",
    "RequestLane",
    "RevertPrior",
    "Role",
    "Round",
    "RoundModel",
    "SignInLink",
    "Split",
    "Task",
    "User",
    "Wiki",
]
