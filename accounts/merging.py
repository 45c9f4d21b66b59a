"""Turning a guest or a stand-in into someone's account."""

from typing import Any

from django.db.models import CASCADE, ManyToOneRel, QuerySet

from accounts.models import User
from common.locks import lock_rows


def merge_users(*, old: User, new: User) -> None:
    """Give one user all that another owns and has done, and delete that other."""
    relations = [
        relation
        for relation in User._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel) and relation.one_to_many
    ]
    # What a user owns, such as characters, is locked before the user.
    for relation in relations:
        if relation.on_delete is CASCADE:
            lock_rows(_rows_of(old, relation))
    lock_rows(User.objects.filter(pk=old.pk))
    for relation in relations:
        _rows_of(old, relation).update(**{relation.field.name: new})
    old.delete()


def _rows_of(user: User, relation: ManyToOneRel) -> QuerySet[Any]:
    return relation.field.model._default_manager.filter(**{relation.field.name: user})
