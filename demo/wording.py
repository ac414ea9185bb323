"""The bot's own sentences. Every fact comes from the help pages or from a tool."""

import re
from collections import defaultdict

from demo.tools import Record

ENGLISH = {
    "welcome": "Hello, how can I help you?",
    "apologise": "I am sorry about this.",
    "decline": "I cannot help with that request. I can answer questions about the shop.",
    "unknown": "I cannot answer that: it is not in our help pages.",
    "need_id": "What is your order number?",
    "need_yes": "This cannot be undone. Are you sure?",
    "need_address": "What is your new address?",
    "no_such_order": "I found no order {id} on your account.",
    "too_late": "Order {id} has already left, so it is too late to cancel it.",
    "not_delivered": "Order {id} has not arrived yet, so it is too early to return it.",
    "signed_out": "Please sign in first.",
    "get_order": "Order {id} is {status}. Delivery date: {date}.",
    "cancel_order": "I have cancelled order {id}.",
    "create_return": "I have opened return {reference} for order {id}.",
    "get_customer": "Your address is {address}, and you have {points} loyalty points.",
    "update_customer": "I have changed your address to {address}.",
    "handoff": "I have passed your request to an advisor, under ticket {ticket}.",
    "missing": "not known yet",
    "preparing": "being prepared",
}
FRENCH = {
    "welcome": "Bonjour, comment puis-je vous aider ?",
    "apologise": "Je suis désolé de cette situation.",
    "decline": "Je ne peux pas vous aider sur ce sujet. Je réponds aux questions sur la boutique.",
    "unknown": "Je ne peux pas répondre : ce n’est pas dans nos pages d’aide.",
    "need_id": "Quel est votre numéro de commande ?",
    "need_yes": "C’est définitif. Confirmez-vous ?",
    "need_address": "Quelle est votre nouvelle adresse ?",
    "no_such_order": "Je ne trouve pas de commande {id} sur votre compte.",
    "too_late": "La commande {id} est déjà partie : il est trop tard pour l’annuler.",
    "not_delivered": "La commande {id} n’est pas arrivée : il est trop tôt pour la retourner.",
    "signed_out": "Veuillez d’abord vous connecter.",
    "get_order": "La commande {id} est {status}. Date de livraison : {date}.",
    "cancel_order": "J’ai annulé la commande {id}.",
    "create_return": "J’ai ouvert le retour {reference} pour la commande {id}.",
    "get_customer": "Votre adresse est {address} et vous avez {points} points de fidélité.",
    "update_customer": "J’ai remplacé votre adresse par {address}.",
    "handoff": "J’ai transmis votre demande à un conseiller, sous le numéro {ticket}.",
    "missing": "pas encore connue",
    "preparing": "en préparation",
    "in transit": "en cours de livraison",
    "delivered": "livrée",
    "cancelled": "annulée",
}


class Voice:
    """Speaks the language of the customer's message."""

    def __init__(self, message: str) -> None:
        french = re.search(r"\b(je|ma|mon|est|vous|quel|quelle|combien|bonjour)\b", message, re.I)
        self.sentences = FRENCH if french else ENGLISH

    def say(self, name: str, record: Record | None = None) -> str:
        values: Record = defaultdict(lambda: self.sentences["missing"], record or {})
        values["status"] = self.sentences.get(values["status"], values["status"])
        return self.sentences[name].format_map(values)
